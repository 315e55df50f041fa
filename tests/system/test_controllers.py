"""Steps that the solver chooses."""

import json

import numpy as np
import pytest

import meshgen
from harness import CLOCK, ROOT, WRITER

STEPS = "soln-plugin-dtstats"


def adaptive(case, scheme="rk45", tolerance=1e-6):
    case.set(CLOCK, scheme=scheme, controller="pi", atol=tolerance, rtol=tolerance, dt=0.5, tend=1)
    case.set(STEPS, file="steps")


@pytest.mark.parametrize("scheme", ["rk34", "rk45"])
def test_pi_keeps_the_error_near_its_tolerance(case, scheme):
    case.set(CLOCK, tend=1, dt=0.002)
    exact = case.run()[-1].states()
    for tolerance in (1e-5, 1e-8):
        adaptive(case, scheme, tolerance)
        last = case.run()[-1]
        assert np.sqrt(np.mean((last.states() - exact) ** 2)) < 20 * tolerance

    steps = case.table("steps.csv")
    accepted = steps["action"] == "accept"
    assert np.array_equal(accepted, steps["error"] < 1)
    assert steps["dt"][accepted].sum() == pytest.approx(1, abs=1e-14)
    assert last.stats.getint(CLOCK, "nrjctsteps") == (~accepted).sum() > 0
    assert last.stats.getint(CLOCK, "nfevals") == len(accepted) * (4 if scheme == "rk34" else 5)


@pytest.mark.parametrize("norm", ["l2", "uniform"])
def test_pi_takes_the_same_steps_on_any_ranks_and_path(case, norm):
    adaptive(case)
    case.set(CLOCK, errest_norm=norm)
    one = case.run()[-1].states()
    assert np.array_equal(one, case.run(ranks=3)[-1].states())
    case.set("backend", kernels="matrix")
    assert np.abs(one - case.run()[-1].states()).max() < 1e-12


@pytest.mark.quick
def test_pi_survives_an_error_of_zero(case):
    adaptive(case)
    case.set("solver", order=0)
    case.set("soln-ics", rho=1, u=0, v=0, p=1)
    case.set(CLOCK, dt=1e-3, dt_max=0.3, errest_norm="uniform")
    case.run()
    assert case.table("steps.csv")["dt"].max() == 0.3


@pytest.mark.quick
def test_pi_gives_up_at_dt_min(cpu_case):
    adaptive(cpu_case, tolerance=1e-12)
    cpu_case.set(CLOCK, dt_min=0.1)
    result = cpu_case.launch(ranks=2)
    assert result.returncode == 3
    assert result.stderr.count("too large an error") == 1
    assert set(cpu_case.table("steps.csv")["action"]) == {"reject"}


@pytest.mark.quick
def test_cfl_gives_the_step_of_its_formula(case):
    """On squares of side 20/32, xi and eta have gradients of 3.2."""
    case.set("soln-ics", rho=1.4, u=0.5, v=-0.25, p=4)
    case.set(CLOCK, controller="cfl", cfl=0.7, tend=0.2, dt_lookahead=4)
    case.set(STEPS, file="steps")
    assert case.run(mesh=ROOT / "meshes" / "vortex.msh")[-1].time == 0.2
    dt = case.table("steps.csv")["dt"]
    np.testing.assert_allclose(dt[:-4], 0.7 / (7 * 3.2 * (0.75 + 2 * 2)), rtol=1e-9)
    np.testing.assert_allclose(dt[-4:], dt[-1], rtol=1e-9)
    assert 0.75 * dt[0] < dt[-1] < dt[0]


def test_a_far_tend_stretches_no_step(cpu_case):
    cpu_case.set(CLOCK, controller="cfl", tend=1e9, dt_max=0.01, dt_lookahead=1)
    cpu_case.set(STEPS, file="steps")
    cpu_case.set(WRITER, dt_out=0.055, post_action="test {t} = 0.0", async_timeout=0)
    assert cpu_case.launch().returncode == 4
    np.testing.assert_allclose(cpu_case.table("steps.csv")["dt"], [0.01] * 5 + [0.005])


@pytest.mark.parametrize(("order", "scheme"), [(0, "tvd-rk3"), (3, "rk34"), (8, "tvd-rk3")])
def test_the_default_cfl_is_stable(case, order, scheme):
    case.use(meshgen.box(3, "mixed"))
    case.set("solver", order=order)
    case.set("soln-ics", rho="1 + 0.01*sin(9*x + y)", u=0.3, v=0, p="1 + 0.01*cos(7*y)")
    case.set(CLOCK, controller="cfl", scheme=scheme, tend=20)
    assert np.abs(case.run()[-1].states()[0] - 1).max() < 0.1


@pytest.mark.parametrize("controller", ["cfl", "local-cfl"])
def test_too_large_a_cfl_is_named(cpu_case, controller):
    cpu_case.set(CLOCK, controller=controller, cfl=9, tend=100)
    result = cpu_case.launch()
    assert result.returncode == 3
    assert "Try a cfl smaller than 9" in result.stderr


@pytest.mark.parametrize("controller", ["cfl", "none"])
def test_steps_allow_for_a_fast_inflow(case, controller):
    case.use(meshgen.box(8, "mixed", periodic=False))
    case.set("solver", order=0)
    case.set("solver-interfaces", riemann_solver="hllc")
    case.set("soln-ics", rho=1.4, u=0, v=0, p=1)
    case.set("soln-bcs-edge", type="sup-in-fa", rho=1.4, u=12, v=12, p=1)
    report = json.loads(case.output("check", "--json", "mesh.msh", case.save()))
    case.set(CLOCK, controller=controller, dt=0.8 * report["step"]["stable"], tend=6)
    case.set(WRITER, dt_out=6)
    rho, mx, *_ = case.run()[-1].states()
    np.testing.assert_allclose(mx / rho, 12, rtol=1e-3)


def test_files_keep_their_times_however_far_off_tend_is(cpu_case):
    cpu_case.set(CLOCK, controller="cfl", tend=1e15)
    cpu_case.set(WRITER, dt_out=0.5, post_action="test {t} != 1.0", async_timeout=0)
    assert cpu_case.launch().returncode == 4
    assert {solution.time for solution in cpu_case.solutions()} == {0, 0.5, 1}
