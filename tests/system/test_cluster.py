"""The job script, the launch wrapper and completion, with mocks of a cluster's tools."""

import os
import re
import signal
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest

import meshgen
from harness import (
    CLOCK,
    MPIEXEC,
    ROOT,
    SQUALL,
    WRITER,
    Solution,
    assert_error,
    environment,
    squall,
    wait_for,
    wait_until,
)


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


def test_no_library_is_taken_from_the_working_folder(tmp_path):
    (tmp_path / "libm.so.6").write_text("This is no library.")
    assert squall("--version", cwd=tmp_path).returncode == 0


def test_a_post_action_is_no_part_of_the_step(cpu_case):
    job = {"SLURM_JOB_ID": "7", "SLURM_NODELIST": "localhost"}
    step = {"SLURM_STEP_ID": "0", "SLURM_STEP_NUM_TASKS": "1", "SLURM_LOCALID": "0"}
    cpu_case.set(WRITER, post_action="sh -c 'env >seen'")
    cpu_case.run(env=job | step)
    seen = (cpu_case.folder / "seen").read_text()
    assert dict(re.findall(r"^(SLURM_\w+)=(.*)", seen, re.M)) == job


def test_mpi_without_threads_gives_the_same_files(cpu_case):
    usual = cpu_case.run(ranks=2)[-1]
    funneled = cpu_case.run(ranks=2, env={"SQUALL_MPI_THREADS": "funneled"})[-1]
    assert np.array_equal(usual.states(), funneled.states())
    result = cpu_case.launch(ranks=2, env={"SQUALL_MPI_THREADS": "1"})
    assert_error(result, 4, "SQUALL_MPI_THREADS", "funneled")


def is_alive(pid):
    try:
        return "zombie" not in Path(f"/proc/{pid}/status").read_text()
    except (FileNotFoundError, ProcessLookupError):
        return False


def test_the_job_ends_when_a_rank_dies(case):
    case.set(CLOCK, tend=1e6)
    case.set(WRITER, dt_out=1e6)
    rank = ["sh", "-c", 'echo $$ >pid-$$; exec "$@"', "sh", SQUALL, "run", "-b", case.backend]
    command = [MPIEXEC, "-n", "2", *rank, "mesh.msh", case.save()]
    with subprocess.Popen(command, cwd=case.folder, env=environment()) as run:
        wait_until(run, (case.folder / "vortex-0.00.pyfrs").exists)
        victim, other = (int(path.read_text()) for path in case.folder.glob("pid-*"))
        os.kill(victim, signal.SIGKILL)
        assert run.wait(60) not in (0, 75)
    # The launcher sends SIGKILL and exits without waiting for it to take effect.
    wait_for(lambda: not is_alive(other))


def test_direct_ranks_wait_for_a_slow_one_but_end_without_a_dead_one(gpu_case):
    gpu_case.set("backend-cuda", mpi_type="direct")
    gpu_case.set(CLOCK, tend=1e6)
    gpu_case.set(WRITER, dt_out=1)
    # Each rank's shell outlives it, so the launcher does not end the job.
    script = '"$@" & echo $! >pid-$$; wait $!; echo $? >status-$!; sleep 60'
    rank = ["sh", "-c", script, "sh", SQUALL, "run", "-b", "cuda", "mesh.msh", gpu_case.save()]
    options = {"cwd": gpu_case.folder, "env": environment(), "stderr": subprocess.PIPE}

    def files():
        return len(list(gpu_case.folder.glob("*.pyfrs")))

    with subprocess.Popen([MPIEXEC, "-n", "2", *rank], text=True, **options) as run:
        wait_until(run, files)
        victim, other = (int(path.read_text()) for path in gpu_case.folder.glob("pid-*"))
        os.kill(victim, signal.SIGSTOP)
        time.sleep(3)
        before = files()
        os.kill(victim, signal.SIGCONT)
        wait_until(run, lambda: files() > before + 1)
        os.kill(victim, signal.SIGKILL)
        status = gpu_case.folder / f"status-{other}"
        wait_until(run, lambda: status.exists() and status.read_text())
        run.terminate()
        assert status.read_text() == "4\n"
        assert run.stderr.read().count("has died") == 1


def slurm_job(case, *flags, srun='exec "$@"', state="RUNNING"):
    """Runs the job script once, and returns its status and whether it requeued itself."""
    mocks = {"srun": srun, "squeue": f"echo {state}", "scontrol": 'echo "$@" >queue'}
    env = with_mocks(case.folder, **mocks) | {"SLURM_JOB_ID": "7", "CUDA_VISIBLE_DEVICES": ""}
    queue = case.folder / "queue"
    queue.write_text("")
    command = [ROOT / "tools" / "squall.slurm", "mesh.msh", case.save(), *flags]
    status = subprocess.run(command, cwd=case.folder, env=env).returncode
    return status, queue.read_text() == "requeue 7\n"


@pytest.fixture
def three_steps(cpu_case):
    cpu_case.set("solver", order=0)
    cpu_case.set(CLOCK, dt=0.01, tend=0.03)
    cpu_case.set(WRITER, dt_out=0.03)
    return cpu_case


ONE_STEP = ("-b", "cpu", "--wall-limit", "0")


@pytest.mark.parametrize("srun", ['exec "$@"', '"$@" || exit 143'])
def test_the_slurm_script_requeues_until_done(three_steps, srun):
    unbroken = three_steps.run()[-1]
    three_steps.clear()
    ends = [slurm_job(three_steps, *ONE_STEP, srun=srun) for _ in range(3)]
    assert ends == [(75, True), (75, True), (0, False)]
    assert np.array_equal(three_steps.solutions()[-1].states(), unbroken.states())
    assert not list(three_steps.folder.glob("*.checkpoint"))


def test_the_slurm_script_does_not_requeue_a_job_that_is_cancelled_or_crashes(three_steps):
    assert slurm_job(three_steps, *ONE_STEP, state="COMPLETING") == (75, False)
    assert slurm_job(three_steps, *ONE_STEP, srun="exit 139") == (139, False)


def test_the_slurm_script_wants_gpus(three_steps):
    assert slurm_job(three_steps) == (4, False)
    assert not three_steps.solutions()


def test_a_job_goes_on_from_its_newest_solution_after_its_node_has_failed(three_steps):
    three_steps.set(WRITER, dt_out=0.01)
    unbroken = three_steps.run()[-1]
    three_steps.clear()
    three_steps.set(f"{WRITER}-part", basedir=".", basename="part-{t:.2f}", dt_out=0.01)
    three_steps.set(f"{WRITER}-part", region="box((-5, -5), (0, 0))")
    failure = "sh -c 'case $0 in *0.02*) kill -9 $PPID;; esac' {soln}"
    three_steps.set(WRITER, post_action=failure, async_timeout=0)
    assert slurm_job(three_steps, "-b", "cpu", srun='"$@"') == (137, False)

    assert slurm_job(three_steps, "-b", "cpu") == (0, False)
    last = Solution(three_steps.folder / "vortex-0.03.pyfrs")
    assert last.stats.getint(CLOCK, "nsteps") == 1
    assert np.array_equal(last.states(), unbroken.states())
    assert not list(three_steps.folder.glob("squall-backup-*"))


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
        ("squall s", ["stats", "scale", "sweep", "sample", "sampler"]),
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
    assert len(commands) == 21


@pytest.mark.quick
def test_the_version_names_the_libraries():
    text = squall("--version").stdout
    assert re.match(r"squall \d+\.\d+\.\d+\n", text)
    assert all(name in text for name in ("MPI", "CUDA", "HDF5 ", "METIS 5", "Eigen "))
