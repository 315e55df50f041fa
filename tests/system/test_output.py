"""Solution files, their timing, and what a run prints."""

import os
import pty
import re
import resource
import signal
import subprocess

import h5py
import numpy as np
import pytest

import meshgen
from harness import CLOCK, SQUALL, WRITER, has_gpu, parse_ini, squall


@pytest.mark.quick
def test_file_has_pyfrs_layout(case):
    last = case.run(ranks=2)[-1]
    with h5py.File(last.path) as file:
        assert set(file) == {
            "config",
            "config-0",
            "creator",
            "mesh-uuid",
            "soln",
            "stats",
            "version",
        }
        assert file["version"][()] == 1
        assert file["mesh-uuid"].dtype == "S36"
        for shape, corners, points in (("quad", 4, 16), ("tri", 3, 10)):
            elements = len(case.mesh.cells[corners])
            assert file[f"soln/p3-{shape}"].shape == (elements, 4, points)
            assert file[f"soln/p3-{shape}"].attrs["pts"].shape == (points, 2)
            assert file[f"soln/p3-{shape}-parts"].dtype == np.int32
        config = parse_ini(file["config"][()].decode())
    assert config["soln-ics"]["u"] == case.ini["soln-ics"]["u"]
    assert config["backend"]["precision"] == "double"
    assert dict(last.stats["data"]) == {"fields": "rho,rhou,rhov,E", "prefix": "soln"}
    assert not list(case.folder.glob(".*"))


@pytest.mark.quick
def test_stats_add_up(case):
    case.set(WRITER, dt_out=0.05)
    _, middle, last = case.run(ranks=2)
    assert [last.stats[CLOCK][key] for key in ("nsteps", "nfevals")] == ["10", "40"]
    assert {"plugin-wall-time-writer", "plugin-wall-time-nancheck"} < set(last.stats[CLOCK])

    figure = last.performance.getfloat
    assert figure("degrees-of-freedom") == last.states().size
    assert figure("ranks") == 2
    assert (figure("gpus") > 0) == (case.backend == "cuda") == bool(last.performance["gpu-names"])
    assert figure("setup-time") + figure("stepping-time") < last.stats.getfloat(CLOCK, "wall-time")
    assert 0 < figure("halo-wait-min") <= figure("halo-wait-mean") <= figure("halo-wait-max")
    work = 20e-9 * last.states().size
    recent = figure("stepping-time") - middle.performance.getfloat("stepping-time")
    assert figure("gdof-per-s") == pytest.approx(2 * work / figure("stepping-time"), rel=1e-4)
    assert figure("recent-gdof-per-s") == pytest.approx(work / recent, rel=1e-2)


@pytest.mark.parametrize(
    ("clock", "dt_out", "times", "steps"),
    [
        ({"tend": 0.3, "dt": 0.01}, 0.1, [0, 0.1, 0.2, 0.3], 30),
        ({"tend": 0.25, "dt": 0.03}, 0.1, [0, 0.1, 0.2, 0.25], 10),
        ({"tstart": 1000, "tend": 1003, "dt": 0.001}, 3, [1000, 1003], 3000),
        ({"tend": 0.101, "dt": 0.01}, 0.1, [0, 0.1, 0.101], 11),  # the last two names agree
    ],
)
def test_lands_on_output_times_with_no_sliver_steps(cpu_case, clock, dt_out, times, steps):
    cpu_case.use(meshgen.box(2))
    cpu_case.set(CLOCK, **clock)
    cpu_case.set(WRITER, dt_out=dt_out)
    solutions = cpu_case.run()
    assert [solution.time for solution in solutions] == times
    assert solutions[-1].stats.getint(CLOCK, "nsteps") == steps


def test_several_writers(case):
    case.set(WRITER, dt_out=0.05, basedir="a/b c", basename="fine-{n:02d}", async_timeout=0)
    case.set(f"{WRITER}-coarse", dt_out=0.1, basename="coarse-{t}.pyfrs")
    files = {str(s.path.relative_to(case.folder)): s.states() for s in case.run(ranks=2)}
    assert set(files) == {f"a/b c/fine-0{n}.pyfrs" for n in range(3)} | {
        "coarse-0.0.pyfrs",
        "coarse-0.1.pyfrs",
    }
    assert np.array_equal(files["coarse-0.1.pyfrs"], files["a/b c/fine-02.pyfrs"])


@pytest.mark.parametrize("ranks", [1, 2])
@pytest.mark.parametrize("nsteps", [3, 1000])
def test_divergence_exits_with_3_and_writes_no_nans(case, ranks, nsteps):
    case.set(CLOCK, dt=1, tend=100)
    case.set("soln-plugin-nancheck", nsteps=nsteps)
    result = case.launch(ranks=ranks)
    assert result.returncode == 3
    assert re.findall(r"diverged .* \(step (\d+)\), in element \d+, near \(", result.stderr) == [
        "1"
    ]
    assert [solution.time for solution in case.solutions()] == [0]


@pytest.mark.quick
def test_a_run_that_has_diverged_by_its_end_is_not_done(cpu_case):
    cpu_case.ini.remove_section("soln-plugin-nancheck")
    cpu_case.set(CLOCK, dt=1, tend=2)
    result = cpu_case.launch()
    assert result.returncode == 3
    assert re.findall(r"^(done|stopped) ", result.stdout, re.M) == ["stopped"]


def test_a_full_disk_exits_with_4_and_leaves_nothing_behind(cpu_case):
    def limit_files():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (8 << 20, 8 << 20))

    cpu_case.use(meshgen.box(150))
    cpu_case.set(CLOCK, tend=0)
    result = cpu_case.launch(preexec_fn=limit_files)
    assert result.returncode == 4
    assert "cannot write ./vortex-0.00.pyfrs: File too large" in result.stderr
    assert {path.name for path in cpu_case.folder.iterdir()} == {"case.ini", "mesh.msh"}


def test_a_log_has_the_rank_table_and_a_summary_but_no_bar(case):
    case.run(ranks=3)
    log = case.result.stdout
    rows = re.findall(r"^ +(\d) +\S+ +(?:CPU|GPU).* (\d+)$", log, re.M)
    assert [rank for rank, _ in rows] == ["0", "1", "2"]
    assert sum(int(count) for _, count in rows) == sum(map(len, case.mesh.cells.values()))
    assert log.count("after 10 steps") == log.count("GDoF/s") == 1
    assert "\033" not in log


def test_a_terminal_gets_a_bar(cpu_case):
    cpu_case.run()
    reader, terminal = pty.openpty()
    command = [SQUALL, "run", "-b", "openmp", "mesh.msh", "case.ini"]
    subprocess.run(command, cwd=cpu_case.folder, stdout=terminal, check=True)
    assert re.search(r"\r\[=* *\] +\d+% .* GDoF/s +0:00:\d\d left", os.read(reader, 4096).decode())


def test_the_default_back_end_is_named(cpu_case):
    cpu_case.run()
    result = squall("run", "mesh.msh", "case.ini", cwd=cpu_case.folder)
    assert re.search("backend  cuda" if has_gpu() else "backend  cpu .*, because", result.stdout)


@pytest.mark.parametrize("ranks", [1, 3])
def test_devices(ranks):
    result = squall("devices", ranks=ranks)
    assert result.returncode == 0, result.stderr
    kind = "GPU" if has_gpu() else "CPU"
    assert len(re.findall(rf"^ +\d +\S+ +{kind}", result.stdout, re.M)) == ranks
    assert "CUDA" in result.stdout
    assert "arrived intact" in result.stdout


def test_a_lone_process_shares_no_session_directory(cpu_case):
    """Open MPI 4 gives all of them the same one, and fails if another removes it meanwhile."""
    cpu_case.run(env={"OMPI_MCA_orte_tmpdir_base": "/dev/null/none"})
    assert "done" in cpu_case.result.stdout
