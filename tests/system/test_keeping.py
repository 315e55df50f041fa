"""Nothing that was computed is lost, whichever command comes next and however a run ends."""

import contextlib
import os
import resource
import signal
import subprocess

import h5py
import numpy as np
import pytest

import meshgen
from harness import (
    CLOCK,
    SQUALL,
    WRITER,
    Solution,
    assert_error,
    environment,
    parse_ini,
    wait_until,
)

TABLE, TAVG = "soln-plugin-integrate", "soln-plugin-tavg"
MIDDLE = "vortex-0.05.pyfrs"


@pytest.fixture
def small(cpu_case):
    cpu_case.use(meshgen.box(2, "mixed"))
    cpu_case.set("solver", order=1)
    cpu_case.set("soln-ics", rho=1, u=0.5, v=0, p=2)
    cpu_case.set(WRITER, dt_out=0.05)
    cpu_case.set(TABLE, nsteps=1, file="sums", int_m="rho", int_p="p")
    return cpu_case


def contents(folder, pattern="*"):
    return {path.name: path.read_bytes() for path in folder.glob(pattern) if path.is_file()}


def restart(case, solution, *flags, **options):
    return case.command(
        "restart", "-b", "cpu", *flags, "mesh.msh", solution, case.save(), **options
    )


@contextlib.contextmanager
def running(case, until, **options):
    """A run in a process group of its own, once a file has appeared."""

    def as_from_a_terminal():
        for number in (signal.SIGINT, signal.SIGHUP):
            signal.signal(number, signal.SIG_DFL)

    command = [SQUALL, "run", "-b", "cpu", "mesh.msh", case.save()]
    options |= {"start_new_session": True, "preexec_fn": as_from_a_terminal}
    with subprocess.Popen(command, cwd=case.folder, env=environment(), **options) as run:
        try:
            wait_until(run, lambda: (case.folder / until).exists())
            yield run
            run.wait(60)
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(run.pid, signal.SIGKILL)


def make_endless(case, **writer):
    case.set(CLOCK, tend=1e6)
    case.set(WRITER, **({"dt_out": 1e6} | writer))


def assert_checkpoint_ends_the_table(case):
    (path,) = case.folder.glob("*checkpoint*.pyfrs")
    assert Solution(path).time == case.table("sums.csv")["t"][-1] > 0


@pytest.mark.parametrize("ranks", [1, 2])
def test_each_run_keeps_the_last_in_a_folder_of_its_own(small, ranks):
    small.run()
    for number in (1, 2):
        before = contents(small.folder, "*.pyfrs") | contents(small.folder, "*.csv")
        small.set("soln-ics", rho=1 + number)
        assert small.launch(ranks=ranks).stdout.count(f"squall-backup-{number}") == 1
        assert contents(small.folder / f"squall-backup-{number}") == before
        assert small.table("sums.csv")["int-m"] == pytest.approx([400 * (1 + number)] * 11)
    assert small.launch("--overwrite").returncode == 0
    assert len(small.table("sums.csv")["t"]) == 11
    assert not (small.folder / "squall-backup-3").exists()


@pytest.mark.parametrize("flags", [[], ["--overwrite"]])
def test_files_keep_their_permissions(small, flags):
    paths = [small.run()[-1].path, small.folder / "sums.csv"]
    for path in paths:
        path.chmod(0o640)
    assert restart(small, MIDDLE, *flags).returncode == 0
    assert [path.stat().st_mode & 0o777 for path in paths] == [0o640, 0o640]


@pytest.mark.quick
def test_a_restart_moves_only_what_it_replaces(small):
    small.run()
    before = contents(small.folder)
    small.set(CLOCK, tend=0.05)
    assert restart(small, MIDDLE).returncode == 0
    assert not list(small.folder.glob("squall-backup-*"))
    small.set(CLOCK, tend=0.1)
    assert restart(small, MIDDLE).returncode == 0
    kept = contents(small.folder / "squall-backup-1")
    assert kept == {name: before[name] for name in ("sums.csv", "vortex-0.10.pyfrs")}
    small.set(CLOCK, tend=0.15)
    assert restart(small, "vortex-0.10.pyfrs").returncode == 0
    assert not (small.folder / "squall-backup-2").exists()
    assert small.table("sums.csv")["t"] == pytest.approx(np.arange(16) / 100)


def test_columns_go_on_by_name_while_they_mean_the_same(small):
    small.set("constants", k=1)
    small.set(TABLE, int_m="k*rho")
    small.run()
    small.ini.remove_option(TABLE, "int-m")
    small.set(TABLE, int_m="(k * rho)")
    assert restart(small, MIDDLE).returncode == 0
    table = small.table("sums.csv")
    assert list(table) == ["t", "int-p", "int-m"]
    assert table["int-m"] == pytest.approx([400] * 11)
    small.set("constants", k=3)
    assert restart(small, MIDDLE).returncode == 0
    assert small.table("sums.csv")["int-m"] == pytest.approx([1200] * 5)
    assert len(small.table("squall-backup-2/sums.csv")["t"]) == 11


@pytest.mark.parametrize("table", ["csv", "hdf5"])
def test_a_restart_does_not_go_on_with_the_rows_of_another_run(small, table):
    keys = {"file": f"s.{table}", "file_format": table}
    keys |= {"file_dataset": "s"} if table == "hdf5" else {}
    small.set("soln-plugin-sampler", nsteps=1, samp_pts="[(0, 1), (2, 3)]", **keys)

    def densities():
        if table == "csv":
            return small.table("s.csv")["rho"]
        with h5py.File(small.folder / "s.hdf5") as file:
            return file["s"][:, :, 0].ravel()

    small.run()
    assert restart(small, MIDDLE).returncode == 0
    assert densities() == pytest.approx([1] * 22)
    small.set(WRITER, basename="dense-{n}")
    small.set("soln-ics", rho=3)
    assert small.launch().returncode == 0
    assert restart(small, MIDDLE).returncode == 0
    assert densities() == pytest.approx([1] * 10)


def test_a_table_that_was_saved_with_an_index_goes_on(small):
    small.run()
    path = small.folder / "sums.csv"
    text = path.read_text()
    path.write_text("".join(f'"{i or ""}",{row}\r\n' for i, row in enumerate(text.split())))
    assert restart(small, MIDDLE).returncode == 0
    assert path.read_text() == text


def test_a_table_that_has_lost_its_header_is_set_aside(small):
    small.run()
    path = small.folder / "sums.csv"
    rows = path.read_text().partition("\n")[2]
    path.write_text(rows)
    assert restart(small, MIDDLE).returncode == 0
    assert (small.folder / "squall-backup-1" / "sums.csv").read_text() == rows
    assert rows.split()[0] not in path.read_text()


def test_an_hdf5_table_stays_whole_on_a_full_disk(small):
    points = [(i / 10, 1) for i in range(50)]
    keys = {"file": "s.h5", "file_format": "hdf5", "file_dataset": "s"}
    small.set("soln-plugin-sampler", nsteps=1, samp_pts=points, **keys)
    make_endless(small, dt_out=1)
    with running(small, "vortex-0.00.pyfrs") as run:
        limit = (small.folder / "s.h5").stat().st_size + 1_000_000
        resource.prlimit(run.pid, resource.RLIMIT_FSIZE, (limit, limit))
    assert run.returncode == 4
    with h5py.File(small.folder / "s.h5") as file:
        assert len(file["s"]) == len(file["s_t"])
        assert file["s_t"][-1] >= small.solutions()[-1].time > 0
        np.testing.assert_allclose(file["s"][:, :, 3], 2)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("import mesh.msh case.ini", "will not be replaced by a mesh"),
        (f"import --overwrite mesh.msh {MIDDLE}", "holds a solution"),
        (f"export boundary mesh.msh {MIDDLE} sums.csv", "holds a table"),
        ("scale mesh.msh case.ini --ranks 1 -o sums", "holds a table"),
        ("run -b cpu mesh.msh case.ini --checkpoint-name-to case.ini", "is an input"),
    ],
)
def test_no_output_replaces_an_input_or_another_kind(small, arguments, words):
    small.run()
    before = contents(small.folder)
    assert_error(small.command(*arguments.split()), 2, words)
    assert contents(small.folder) == before


def test_a_long_name_still_gets_its_checkpoint(cpu_case):
    name = 245 * "m" + ".msh"
    (cpu_case.folder / "mesh.msh").rename(cpu_case.folder / name)
    cpu_case.ini.remove_section(WRITER)
    (checkpoint,) = cpu_case.run(mesh=name)
    assert "-checkpoint-" in checkpoint.path.name
    assert checkpoint.time == 0.1


def test_check_foresees_what_a_run_would_refuse(small):
    small.set(TABLE, file="new/folder/sums")
    small.output("check", "mesh.msh", small.save())
    assert not (small.folder / "new").exists()
    small.run()
    small.set("soln-plugin-sampler", nsteps=1, samp_pts="[(0, 1)]", file=MIDDLE)
    small.set("soln-plugin-sampler", file_format="hdf5", file_dataset="soln")
    for result in (small.launch(), small.command("check", "mesh.msh", "case.ini")):
        assert_error(result, 2, "[soln-plugin-sampler] file", "holds a solution")


def test_one_name_has_the_latest_solution_but_never_replaces_the_start(small):
    small.set(WRITER, basename="latest")
    (first,) = small.run()
    before = first.path.read_bytes()
    small.set(CLOCK, tend=0.2)
    assert restart(small, "latest.pyfrs").returncode == 0
    found = [(s.path.name, s.time) for s in small.solutions()]
    assert found == [("latest.pyfrs", 0.1), ("latest-1.pyfrs", 0.2)]
    assert first.path.read_bytes() == before


def test_two_live_runs_share_a_folder_but_no_file(small):
    make_endless(small)
    with running(small, "vortex-0.00.pyfrs") as run:
        small.set(CLOCK, tend=0.1)
        small.set(WRITER, basename="other-{n}")
        assert_error(small.launch(), 2, "another run is writing sums.csv")
        small.set(TABLE, file="other")
        assert small.launch().returncode == 0
        run.terminate()
    assert_checkpoint_ends_the_table(small)


def test_what_a_killed_run_left_is_cleared(small):
    make_endless(small)
    with running(small, "vortex-0.00.pyfrs") as run:
        (small.folder / ".squall-0123456789abcdef.tmp").write_text("half a file")
        run.kill()
    small.set(CLOCK, tend=0.1)
    assert small.launch().returncode == 0
    assert not list(small.folder.glob(".*"))


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGHUP, signal.SIGXCPU])
def test_a_signal_that_also_ends_a_post_action(small, number):
    make_endless(small, post_action="sh -c 'ulimit -c 0; touch busy; exec sleep 100'")
    with running(small, "busy") as run:
        os.killpg(run.pid, number)
    assert run.returncode == 75
    assert_checkpoint_ends_the_table(small)


def test_the_checkpoint_does_not_wait_for_a_post_action(small):
    action = "sh -c 'touch busy; until test -e over; do sleep 0.02; done'"
    make_endless(small, dt_out=0.05, post_action=action)
    with running(small, "busy") as run:
        run.terminate()
        wait_until(run, lambda: any(small.folder.glob("*checkpoint*")))
        (small.folder / "over").touch()
    assert run.returncode == 75
    assert_checkpoint_ends_the_table(small)


def test_a_closed_pipe_leaves_a_checkpoint(small):
    make_endless(small)
    reader, writer = os.pipe()
    os.close(reader)
    with running(small, "vortex-0.00.pyfrs", stdout=writer) as run:
        os.close(writer)
    assert run.returncode == 75
    assert_checkpoint_ends_the_table(small)


@pytest.mark.parametrize("ranks", [1, 2])
def test_a_failed_post_action_leaves_a_checkpoint(small, ranks):
    small.set(WRITER, post_action="false")
    assert_error(small.launch(ranks=ranks), 4, "post-action")
    assert_checkpoint_ends_the_table(small)


def test_a_post_action_fails_even_if_the_parent_ignores_its_children(small):
    small.set(WRITER, post_action="false")
    result = small.launch(preexec_fn=lambda: signal.signal(signal.SIGCHLD, signal.SIG_IGN))
    assert_error(result, 4, "post-action", "status 1")


def test_a_solution_runs_no_command_and_names_no_other_folder(small):
    home, away = small.folder, small.folder / "away"
    small.set(WRITER, basedir=home, post_action="touch ran")
    small.set(TABLE, file=f"../{home.name}/sums")
    small.run()
    before = contents(home)
    away.mkdir()
    small.folder = away
    small.output("restart", "-b", "cpu", home / "mesh.msh", home / MIDDLE)
    assert contents(home) == before
    assert set(contents(away)) == {"sums.csv", "vortex-0.10.pyfrs"}


def test_import_reads_a_pipe_and_keeps_the_mesh_that_it_replaces(small):
    small.use(meshgen.box(8))
    small.output("import", "mesh.msh", "m.pyfrm")
    adding = [
        subprocess.Popen([SQUALL, "partition", "add", "m.pyfrm", parts], cwd=small.folder)
        for parts in "234"
    ]
    assert [command.wait() for command in adding] == [0, 0, 0]
    text = (small.folder / "mesh.msh").read_bytes()
    subprocess.run([SQUALL, "import", "-", "m.pyfrm"], input=text, cwd=small.folder, check=True)
    kept = small.folder / "squall-backup-1" / "m.pyfrm"
    with h5py.File(small.folder / "m.pyfrm") as new, h5py.File(kept) as old:
        assert list(old["partitionings"]) == ["1", "2", "3", "4"]
        assert new["mesh-uuid"][()] == old["mesh-uuid"][()]


def means(path):
    with h5py.File(path) as file:
        names = parse_ini(file["stats"][()].decode())["data"]["fields"].split(",")
        values = next(array[()] for array in file["tavg"].values() if array.ndim == 3)
    return dict(zip(names, values.mean(axis=(0, 2)), strict=True))


@pytest.mark.parametrize(("mode", "start"), [("windowed", 0.08), ("continuous", 0)])
@pytest.mark.parametrize("order", [1, 2])
def test_averages_go_on_by_name_from_any_solution(small, mode, start, order):
    small.set(TAVG, nsteps=1, dt_out=0.08, basename="mean-{t:.2f}", mode=mode)
    small.set(TAVG, avg_t="t", avg_u="u", avg_p="p")
    last = small.run()[-1]
    for key in ("avg-t", "avg-u"):
        small.ini.remove_option(TAVG, key)
    small.set(TAVG, avg_t="t")
    small.set(CLOCK, tend=0.16)
    small.set("solver", order=order)
    assert restart(small, last.path, ranks=order).returncode == 0
    expected = {"avg-p": 2, "avg-t": (start + 0.16) / 2}
    assert means(small.folder / "mean-0.16.pyfrs") == pytest.approx(expected, rel=1e-6)


def test_an_average_with_another_meaning_must_start_afresh(small):
    small.set("constants", k="$FACTOR")
    small.set(TAVG, nsteps=1, dt_out=0.2, basename="mean-{t:.2f}", avg_t="k*t")
    small.run(env={"FACTOR": "1"})
    assert means(small.folder / "mean-0.10.pyfrs") == pytest.approx({"avg-t": 0.05})
    assert_error(restart(small, MIDDLE, env={"FACTOR": "2"}), 2, "avg-t", "tstart = 0.05")
    small.set(TAVG, tstart=0.05)
    assert restart(small, MIDDLE, env={"FACTOR": "2"}).returncode == 0
    assert means(small.folder / "mean-0.10.pyfrs") == pytest.approx({"avg-t": 0.15})
