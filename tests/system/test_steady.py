"""When local-cfl calls a flow steady."""

import numpy as np
import pytest

import meshgen
from harness import CLOCK, WRITER, assert_error

FAR = "soln-bcs-edge"


@pytest.fixture
def stream(case):
    """A supersonic stream sweeps the vortex out."""
    case.use(meshgen.box(5, "mixed", 2, periodic=False))
    case.set("constants", climb=2)
    case.set(FAR, type="char-riem-inv", rho=1, u=2, v="climb", p=1)
    case.set("soln-ics", u=2, v=2)
    case.set("solver", order=2)
    case.set(CLOCK, controller="local-cfl", dt=1, tend=1e5, residual_drop=1e9, residual_nsteps=10)
    case.set(WRITER, dt_out=1e5)
    return case


def restart(case, solution):
    return case.command("restart", "-b", case.backend, "mesh.msh", solution.path, case.save())


def test_local_steps_reach_the_steady_flow_and_stop(stream):
    _, last = stream.run()
    assert last.time == last.stats.getint(CLOCK, "nsteps") < 2000
    assert last.stats.getfloat(CLOCK, "residual-drop") >= 1e9
    assert np.abs(last.states().T - [1, 2, 2, 6.5]).max() < 1e-7
    assert "the flow is steady" in stream.result.stdout
    assert np.array_equal(last.states(), stream.run(ranks=2)[-1].states())


def test_reaching_tend_first_is_an_error_until_a_restart_converges(stream):
    unbroken = stream.run()[-1]
    stream.clear()
    stream.set(CLOCK, tend=25)
    assert_error(stream.launch(ranks=2), 5, "not steady", "residual-drop = none")
    short = stream.solutions()[-1]
    assert short.time == 25
    assert_error(restart(stream, short), 5, "not steady")

    stream.set(CLOCK, tend=1e5)
    assert restart(stream, short).returncode == 0
    assert np.array_equal(stream.solutions()[-1].states(), unbroken.states())


@pytest.mark.quick
def test_no_residual_drop_takes_every_step(stream):
    stream.set("soln-ics", rho=1, p=1)
    stream.set(CLOCK, residual_drop="none", tend=40)
    assert stream.run()[-1].time == 40


@pytest.mark.parametrize("precision", ["double", "single"])
def test_a_residual_at_round_off_has_fallen(stream, precision):
    stream.set("backend", precision=precision)
    stream.set(CLOCK, residual_drop=1e30)
    assert stream.run()[-1].time < 2000
    assert "to round-off" in stream.result.stdout


def test_a_flow_that_waits_for_its_boundary_is_not_steady(stream):
    stream.set("soln-ics", rho=1, p=1)
    stream.set(FAR, v="2 + 0.01*min(max(t - 50, 0), 10)")
    np.testing.assert_allclose(stream.run()[-1].states()[2], 2.1, rtol=1e-7)


def test_a_restart_with_another_constant_converges_again(stream):
    first = stream.run()[-1]
    stream.set("constants", climb=2.0001)
    stream.set(CLOCK, residual_drop=1e4)
    assert restart(stream, first).returncode == 0
    np.testing.assert_allclose(stream.solutions()[-1].states()[2], 2.0001, atol=1e-7, rtol=0)


def test_every_equation_must_be_steady(case):
    """Only the energy changes."""
    case.set("solver", order=0)
    case.set("soln-ics", rho=1, u=0, v=0, p=1)
    case.set("solver-source-terms", E="0.1*(3 - E)")
    case.set(CLOCK, controller="local-cfl", dt=1, tend=1e4)
    case.set(WRITER, dt_out=1e4)
    np.testing.assert_allclose(case.run()[-1].states()[3], 3, rtol=1e-7)
