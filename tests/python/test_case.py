"""Steering a case from Python."""

import os
import pickle
import signal

import numpy as np
import pytest

import meshgen
import solids
import squall
from harness import CLOCK, MPIEXEC, SQUALL, WRITER, Solution
from package import channel, opened, python


def state_of(run):
    flow = run.solution()
    return np.stack([flow[name] for name in ("rho", "u", "v", "p")])


def test_a_dictionary_gives_what_its_file_gives_the_command(case):
    expected = case.run()[-1]
    case.clear()
    settings = {name: dict(case.ini[name]) for name in case.ini.sections()}
    settings["solver"]["order"] = 1
    run = squall.Case("mesh.msh", settings, set={"solver.order": np.int64(3)}, backend=case.backend)
    run.advance_to()
    assert (run.at_end, run.time, run.statistics().steps) == (True, 0.1, 10)
    np.testing.assert_array_equal(run.solution()["rho"], expected.states()[0])
    np.testing.assert_array_equal(case.solutions()[-1].states(), expected.states())


@pytest.mark.parametrize("depends_on_time", [False, True])
@pytest.mark.parametrize(("name", "value"), [("slide", -1), ("heat", 0), ("warmth", 5)])
def test_a_new_constant_acts_as_a_restart_with_it_does(case, name, value, depends_on_time):
    channel(case).set(WRITER, dt_out=0.5, basename="flow-{t:g}")
    if depends_on_time:
        case.set("soln-bcs-edge", v="0.1*slide*x*sin(t)")
        case.set("solver-source-terms", rhou="heat*rho*t")
    _, middle, unchanged = case.run()
    middle = middle.path.rename("middle.h5")
    with opened(case, restart=middle, set={f"constants.{name}": value}) as again:
        again.advance_to()
        expected = state_of(again)
    with opened(case) as run:
        run.advance_to(0.5)
        run.set_constant(name, value)
        run.advance_to()
        np.testing.assert_array_equal(state_of(run), expected)
    assert np.abs(expected[0] - unchanged.states()[0]).max() > 1e-5
    assert f"{name} = {value:.1f}".encode() in Solution(case.folder / "flow-1.pyfrs").config


def test_a_constant_can_change_after_a_restart(cpu_case):
    channel(cpu_case).set(WRITER, dt_out=0.5, basename="flow-{t:g}")
    run = squall.Case("mesh.msh", restart=cpu_case.run()[1].path, backend="cpu")
    before = run.forces("edge", origin=(0, 0))["mvz"]
    run.set_constant("slide", 5)
    assert abs(run.forces("edge", origin=(0, 0))["mvz"] - before) > 0.1


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("slid", 1, "did you mean 'slide'"),
        ("mu", 1, r"sets \[constants\] mu, which is fixed"),
        ("strength", 1, "no boundary or source uses it"),
        ("slide", np.nan, "must be finite"),
        ("warmth", -1, "cpTw: must be positive"),
    ],
)
def test_a_refused_constant_changes_nothing(cpu_case, name, value, words):
    plain, run = opened(channel(cpu_case)), opened(cpu_case)
    with pytest.raises(squall.BadInputError, match=words):
        run.set_constant(name, value)
    run.set_constant("heat", 0.1)
    plain.advance_to()
    run.advance_to()
    np.testing.assert_array_equal(state_of(run), state_of(plain))


def test_measurements_are_those_of_the_plugins(case):
    points = [(0.3, -4.0), (7.0, 7.5)]
    reference = {"ref_rho": 1, "ref_u": 0.5, "ref_v": 0.1, "ref_length": 2}
    channel(case)
    run = opened(case)
    case.set("soln-plugin-fluidforce-edge", nsteps=64, file="f", morigin="(1, 2)", **reference)
    case.set("soln-plugin-sampler", nsteps=64, file="s", samp_pts=points)
    case.set("soln-plugin-integrate", nsteps=64, file="i", int_mass="rho", quad_deg=6)
    case.run()
    run.advance_to()
    forces = {name: column[-1] for name, column in case.table("f.csv").items() if name != "t"}
    assert run.forces("edge", length=2, origin=(1, 2)) == pytest.approx(forces, rel=1e-12)
    for samples in run.sample(points), run.solution().sample(points):
        for name, values in samples.items():
            np.testing.assert_allclose(values, case.table("s.csv")[name][-2:], rtol=1e-12)
    assert run.integrate("rho") == pytest.approx(case.table("i.csv")["int-mass"][-1], rel=1e-10)
    assert run.sample(points, "vorticity")["vorticity"].shape == (2,)
    with pytest.raises(squall.BadInputError, match=r"\(11, 0\) is outside"):
        run.sample([11, 0])


def test_coefficients_follow_a_far_field_that_turns(cpu_case):
    cpu_case.load_wing().ini.remove_section("soln-plugin-fluidforce-wall")
    run = opened(cpu_case)
    run.advance_to(3)
    before = run.forces("wall")
    degrees = cpu_case.ini.getfloat("constants", "degrees")
    run.set_constant("degrees", degrees + 90)
    assert run.forces("wall")["cd"] == pytest.approx(before["cl"])


@pytest.mark.parametrize("first_steps", [2, np.inf])
def test_a_steady_case_converges_anew_for_a_new_constant(case, first_steps):
    with opened(case.load_wing(), set={"constants.degrees": 1}) as fresh:
        fresh.advance_to()
        expected = fresh.forces("wall")["py"]
    case.ini.remove_section("soln-plugin-fluidforce-wall")
    run = opened(case)
    run.advance_to(first_steps)
    run.set_constant("degrees", 1)
    assert not run.at_end
    run.advance_to()
    assert run.forces("wall")["py"] == pytest.approx(expected, rel=1e-6)
    run.set_constant("degrees", 1)
    assert run.at_end


def test_coefficients_take_the_boundarys_own_section(cpu_case):
    cpu_case.load_wing().set("soln-plugin-fluidforce-wall", ref_length=4)
    with opened(cpu_case) as run:
        expected = run.forces("wall")
        assert run.forces("Wall") == expected
    cpu_case.ini["soln-plugin-fluidforce-a"] = cpu_case.ini["soln-plugin-fluidforce-wall"]
    cpu_case.set("soln-plugin-fluidforce-a", boundary="wall", file="a")
    cpu_case.set("soln-plugin-fluidforce-wall", boundary="farfield", ref_length=1)
    assert opened(cpu_case).forces("wall") == expected


def test_files_stay_in_the_folder_where_the_case_was_loaded(cpu_case, monkeypatch):
    cpu_case.set("soln-plugin-residual", nsteps=1, file="r")
    run = opened(cpu_case)
    (elsewhere := cpu_case.folder / "elsewhere").mkdir()
    monkeypatch.chdir(elsewhere)
    run.advance_to()
    run.close()
    assert len(cpu_case.table("r.csv")["t"]) == 10
    assert (os.getcwd(), os.listdir()) == (str(elsewhere), [])


@pytest.mark.parametrize("clock", [{}, {"controller": "cfl"}])
def test_a_reset_repeats_the_same_steps(case, clock):
    channel(case).set(CLOCK, **clock)
    case.set("soln-plugin-residual", nsteps=1, file="r")
    run = opened(case)
    run.advance_to(0.25)
    state, rows = run.save(), len(case.table("r.csv")["t"])
    run.advance_to(0.5)
    expected = state_of(run)
    assert len(case.table("r.csv")["t"]) > rows
    run.set_constant("slide", 0.4)
    run.advance_to()
    written = (case.folder / "r.csv").read_text()
    steps = run.statistics().steps
    run.reset(state)
    assert (run.time, run.at_end, run.statistics().steps) == (0.25, False, steps)
    run.advance_to(0.5)
    np.testing.assert_array_equal(state_of(run), expected)
    assert (case.folder / "r.csv").read_text() == written
    with pytest.raises(squall.BadInputError, match="not saved by this case"):
        opened(case).reset(state)


def test_a_blow_up_is_dated_after_the_change_that_caused_it(case):
    run = opened(channel(case))
    start = run.save()
    run.advance_to(0.5)
    run.set_constant("heat", -1e6)
    with pytest.raises(squall.DivergedError, match=r"diverged at t = 0\.5[1-9]") as raised:
        run.advance_to()
    assert pickle.loads(pickle.dumps(raised.value)).exit_code == 3
    with pytest.raises(squall.DivergedError):
        run.forces("edge")
    run.reset(start)
    run.advance_to()
    assert run.at_end


def test_a_solution_that_is_set_acts_as_an_initial_condition(case):
    channel(case).set("soln-plugin-residual", nsteps=1, file="r")
    run = opened(case)
    run.set_solution(rho=1 + 0.01 * run.solution()["x"], v=-0.2)
    for wrong, words in ({"p": -1}, "positive"), ({"u": [1, 2]}, "shape"), ({"w": 0}, "not one"):
        with pytest.raises(squall.BadInputError, match=words):
            run.set_solution(**wrong)
    run.advance_to()
    assert len(case.table("r.csv")["t"]) == 64
    other = opened(case, set={"soln-ics": {"rho": "1 + 0.01*x", "v": -0.2}})
    other.advance_to()
    np.testing.assert_allclose(state_of(run), state_of(other), rtol=0, atol=1e-12)


def test_an_interrupt_leaves_the_case_usable(case):
    channel(case).set(CLOCK, tend=1e9)
    run, plain = opened(case), opened(case)
    signal.signal(signal.SIGALRM, lambda *_: os.kill(os.getpid(), signal.SIGINT))
    signal.setitimer(signal.ITIMER_REAL, 0.2)
    with pytest.raises(KeyboardInterrupt):
        run.advance_to()
    assert run.time > 0
    run.advance_to(run.time + 1)
    plain.advance_to(run.time)
    np.testing.assert_array_equal(state_of(run), state_of(plain))


def test_an_error_in_a_dictionary_names_its_key(cpu_case):
    cpu_case.set("solver", order=-1)
    cpu_case.save()
    with pytest.raises(squall.BadInputError, match=r"^the settings: \[solver\] order: "):
        squall.Case("mesh.msh", cpu_case.ini, backend="cpu")


def test_variables_keep_the_values_that_they_had_at_loading(cpu_case, monkeypatch):
    plain = opened(channel(cpu_case))
    cpu_case.set("constants", mu="$MU", warmth="$WARMTH")
    monkeypatch.setenv("MU", "0.3")
    monkeypatch.setenv("WARMTH", "3.5")
    run = opened(cpu_case)
    monkeypatch.setenv("MU", "3")
    monkeypatch.delenv("WARMTH")
    for case in plain, run:
        case.set_constant("slide", 0.4)
        case.advance_to(0.25)
    np.testing.assert_array_equal(*(case.solution().wall("edge")["tau"] for case in (plain, run)))


def test_a_program_with_a_case_can_start_other_ranks(cpu_case):
    channel(cpu_case).save()
    script = "import squall, subprocess, sys; squall.Case('mesh.msh', 'case.ini', backend='cpu'); "
    script += "subprocess.run(sys.argv[1:], check=True)"
    command = MPIEXEC, "-n", 2, SQUALL, "run", "-b", "cpu", "mesh.msh", "case.ini"
    assert "halo     waited" in python("-c", script, *command, cwd=cpu_case.folder)


def test_errors_have_the_commands_messages(cpu_case):
    cpu_case.set("solver", ordre=2)
    with pytest.raises(squall.BadInputError) as raised:
        squall.Case("mesh.msh", cpu_case.save(), backend="cpu")
    assert f"error: {raised.value}\n" == cpu_case.launch().stderr
    cpu_case.load_wing().set(CLOCK, tend=1)
    with opened(cpu_case) as run:
        with pytest.raises(squall.NotConvergedError):
            run.advance_to()
        assert np.isfinite(run.forces("wall")["cl"])
    with pytest.raises(squall.BadInputError, match="closed"):
        run.advance_to()


def test_three_dimensions(case):
    solids.channel(case, order=2).set("constants", slide=0)
    case.set("soln-bcs-y1", w="slide")
    run = opened(case)
    run.set_solution(u=0, v=0, w=0, rho=1, p=2)
    assert run.forces("y1")["py"] == pytest.approx(2 * (2 * np.pi) ** 2)
    run.set_constant("slide", 1)
    assert run.forces("y1")["vz"] < -0.1
    run.advance_to()
    assert run.sample([0.1, 3.1, 0.2])["w"] > 1e-4


SCRIPT = """
import sys
if "mpi4py" in sys.argv:
    from mpi4py import MPI
import pytest, squall
comm = MPI.COMM_WORLD.Split(MPI.COMM_WORLD.rank > 0) if "mpi4py" in sys.argv else None
if comm is not None:
    pytest.raises(squall.BadInputError, squall.Case, "mesh.msh", "case.ini", comm=MPI.COMM_NULL)
case = squall.Case("mesh.msh", "case.ini", backend=sys.argv[1], comm=comm)
case.set_solution(rho=1 + 0.01*case.solution()["y"])
while not case.at_end:
    case.advance_to(case.time + 0.25)
    case.set_constant("slide", 0.1*case.forces("edge")["vx"] + case.sample([1, 2])["u"])
stress = case.solution().wall("edge")["tau"][3]
line = f"{case.statistics().ranks} {case.integrate('u')!r} {stress!r}"
sys.stdout.write(line + "\\n")
"""


@pytest.mark.parametrize(("words", "sizes"), [([], "333"), (["mpi4py"], "122")])
def test_every_rank_gets_the_answers_of_a_single_one(case, words, sizes):
    channel(case).use(meshgen.box(6, "mixed", periodic=False))
    case.save()
    _, *alone = python("-c", SCRIPT, case.backend, cwd=case.folder).split()
    lines = python("-c", SCRIPT, case.backend, *words, cwd=case.folder, ranks=3).splitlines()
    assert sorted(line.split() for line in lines) == [[size, *alone] for size in sizes]
