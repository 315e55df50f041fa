"""The job script, the launch wrapper and completion, with mocks of a cluster's tools."""

import os
import re
import subprocess
from pathlib import Path

import numpy as np
import pytest

import meshgen
from harness import CLOCK, ROOT, SQUALL, WRITER, assert_error, environment, squall


def with_mocks(folder, **scripts):
    for name, text in scripts.items():
        (folder / name).write_text(f"#!/bin/sh\n{text}\n")
        (folder / name).chmod(0o755)
    return environment() | {"PATH": f"{folder}:{Path(SQUALL).parent}:{os.environ['PATH']}"}


@pytest.mark.parametrize("variable", ["SLURM_STEP_NUM_TASKS", "PMI_SIZE"])
def test_tasks_that_mpi_has_not_joined_are_refused(cpu_case, variable):
    assert_error(cpu_case.launch(env={variable: "4"}), 4, "4 tasks", "--mpi")
    assert not cpu_case.solutions()


def test_commands_run_in_an_interactive_shell_of_slurm(cpu_case):
    step = {"SLURM_JOB_ID": "7", "SLURM_STEP_ID": "0", "SLURM_NODELIST": "localhost"}
    cpu_case.set("solver", system="navier-stokes")
    cpu_case.set("constants", mu=0.01, Pr=0.7)
    cpu_case.set("solver-interfaces", ldg_beta=0.5, ldg_tau=0.1)
    cpu_case.use(meshgen.box(4, "quad", periodic=False))
    cpu_case.set("soln-bcs-edge", type="no-slp-adia-wall")
    last = cpu_case.run(env=step | {"SLURM_STEP_NUM_TASKS": "1"})[-1]
    words = ["export", "boundary", "mesh.msh", last.path, "wall.csv"]
    cpu_case.output(*words, env=step | {"SLURM_STEP_NUM_TASKS": "4"})
    assert "tau" in cpu_case.table("wall.csv")


def test_a_command_in_a_batch_script_runs_alone(cpu_case):
    assert cpu_case.run(env={"SLURM_NTASKS": "4"})


@pytest.mark.parametrize(("state", "requeues"), [("RUNNING", 2), ("COMPLETING", 0)])
def test_the_slurm_script_requeues_until_done_or_cancelled(cpu_case, state, requeues):
    cpu_case.set("solver", order=0)
    cpu_case.set(CLOCK, dt=0.01, tend=0.03)  # a step for each job
    cpu_case.set(WRITER, dt_out=0.03)
    unbroken = cpu_case.run()[-1]
    cpu_case.clear()
    folder = cpu_case.folder
    mocks = {"srun": 'exec "$@"', "squeue": f"echo {state}", "scontrol": 'echo "$@" >queue'}
    env = with_mocks(folder, **mocks) | {"SLURM_JOB_ID": "7"}
    job = [
        ROOT / "tools" / "squall.slurm",
        "mesh.msh",
        "case.ini",
        "-b",
        "cpu",
        "--wall-limit",
        "0",
    ]
    for _ in range(requeues):
        assert subprocess.run(job, cwd=folder, env=env).returncode == 75
        assert (folder / "queue").read_text() == "requeue 7\n"
        (folder / "queue").unlink()
    assert subprocess.run(job, cwd=folder, env=env).returncode == (0 if requeues else 75)
    assert not (folder / "queue").exists()
    assert np.array_equal(cpu_case.solutions()[-1].states(), unbroken.states()) == bool(requeues)


@pytest.mark.parametrize(
    ("variables", "gpu"),
    [
        ({"SLURM_LOCALID": "0", "OMPI_COMM_WORLD_LOCAL_RANK": "3"}, 1),
        ({"SLURM_LOCALID": "1", "CUDA_VISIBLE_DEVICES": "1,0"}, 0),
        ({"CUDA_VISIBLE_DEVICES": ""}, None),
    ],
)
def test_the_wrapper_binds_a_rank_near_its_gpu(tmp_path, variables, gpu):
    cores = sorted(os.sched_getaffinity(0))
    near = [cores[0], cores[-1]]
    for number, core in enumerate(near):
        device = tmp_path / "bus" / "pci" / "devices" / f"0000:{number}b:00.0"
        device.mkdir(parents=True)
        (device / "local_cpulist").write_text(f"{core}\n")
    tool = 'if [ $1 = -i ]; then echo 00000000:$2B:00.0; else printf "0\\n1\\n"; fi'
    env = with_mocks(tmp_path, **{"nvidia-smi": tool}) | {"SYSFS": str(tmp_path)}
    env.pop("CUDA_VISIBLE_DEVICES", None)
    command = [
        ROOT / "tools" / "squall-bind",
        "env",
        "-u",
        "OMPI_COMM_WORLD_LOCAL_RANK",
        "-u",
        "SLURM_LOCALID",
        "squall",
        "devices",
        "-b",
        "cpu",
    ]
    result = subprocess.run(
        command, env=env | variables, capture_output=True, text=True, check=True
    )
    header, seat = result.stdout.splitlines()[:2]
    assert header.endswith("cores")
    assert ("warning" in result.stderr) == (gpu is None)
    assert gpu is None or seat.split()[-1] == str(near[gpu])


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("squall s", ["stats", "scale"]),
        ("squall export b", ["boundary"]),
        ("squall partition ", ["add", "list", "info", "remove"]),
        ("squall plot a.msh --w", ["--window"]),
        ("squall restart --o", ["--overwrite"]),
        ("squall run -b c", ["cuda", "cpu"]),
        ("squall run ", []),
    ],
)
def test_completion(tmp_path, line, words):
    script = (
        'source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _squall; echo "${COMPREPLY[@]}"'
    )
    command = ["bash", "-c", script, ROOT / "tools" / "completion.bash", *line.split(" ")]
    assert subprocess.check_output(command, env=with_mocks(tmp_path), text=True).split() == words


def test_every_command_has_help_with_an_example():
    commands = [[]]
    for command in commands:
        text = squall(*command, "--help").stdout
        assert " ".join(["squall", *command]) in text.split("Example:")[1]
        listed = re.findall(
            r"^  ([a-z]+)  ", text.upper().partition("SUBCOMMANDS:")[2].lower(), re.M
        )
        commands += [[*command, name] for name in listed]
    assert len(commands) == 17


@pytest.mark.quick
def test_the_version_names_the_libraries():
    text = squall("--version").stdout
    assert re.match(r"squall \d+\.\d+\.\d+\n", text)
    assert all(name in text for name in ("MPI", "CUDA", "HDF5 ", "METIS 5", "Eigen "))
