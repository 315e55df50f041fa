"""controller = steady, and what it shares with local-cfl."""

import json
import re

import numpy as np
import pytest

import meshgen
from harness import CLOCK, ROOT, WRITER, assert_error

FORCES = "soln-plugin-fluidforce-wall"


@pytest.fixture
def wing(case):
    return case.load_wing()


@pytest.fixture
def cpu_wing(cpu_case):
    return cpu_case.load_wing()


def coefficients(solution):
    return np.array([solution.stats.getfloat(FORCES, name) for name in ("cl", "cd", "cm")])


def use_local_steps(case):
    case.set(CLOCK, controller="local-cfl", scheme="rk4", tend=1e5)
    case.set(WRITER, dt_out=1e5)
    if FORCES in case.ini:
        case.set(FORCES, nsteps=700)


def add_viscosity(case, mu):
    case.set("solver", system="navier-stokes")
    case.set("constants", mu=mu, Pr=0.72)
    case.set("solver-interfaces", ldg_beta=0.5, ldg_tau=0.1)


def steady_box(case, cells, **mesh):
    case.use(meshgen.box(cells, "mixed", **mesh))
    case.ini[CLOCK] = {"controller": "steady", "tend": 60}
    case.set("solver", order=2)
    case.ini["soln-ics"] = {"rho": 1, "u": 0, "v": 0, "p": 1}
    case.set(WRITER, dt_out=1e5, basename="flow-{n}")


@pytest.mark.quick
@pytest.mark.parametrize("is_viscous", [False, True])
def test_newton_finds_the_steady_state_of_local_steps(wing, is_viscous):
    if is_viscous:
        add_viscosity(wing, 0.003)
        wing.set("soln-bcs-wall", type="no-slp-adia-wall")
    newton = wing.run()[-1]
    assert newton.time == newton.stats.getint(CLOCK, "nsteps") < 15
    assert newton.stats.getfloat(CLOCK, "residual-drop") >= 1e8
    use_local_steps(wing)
    local = wing.run()[-1]
    assert coefficients(local)[0] > 0.1
    np.testing.assert_allclose(coefficients(newton), coefficients(local), rtol=0, atol=1e-6)
    assert 5 * newton.stats.getint(CLOCK, "nfevals") < local.stats.getint(CLOCK, "nfevals")


@pytest.mark.parametrize("kernels", ["fused", "matrix"])
def test_ranks_do_not_change_the_iterations(case, kernels):
    steady_box(case, 4, order=2, periodic=False)
    add_viscosity(case, 0.5)
    case.set("backend", kernels=kernels)
    case.set("soln-bcs-edge", type="char-riem-inv", rho=1, u="0.4 + 0.02*y", v=0.1, p=1)
    one, three = case.run()[-1], case.run(ranks=3)[-1]
    assert one.time == three.time
    assert np.ptp(one.states()[1]) > 0.1
    np.testing.assert_allclose(one.states(), three.states(), rtol=0, atol=1e-9)


def test_the_thin_elements_of_a_wake_cost_few_linear_iterations(cpu_case):
    cpu_case.load("naca0012-laminar")
    cpu_case.set("solver", order=2)
    cpu_case.set(CLOCK, tend=15)
    last = cpu_case.run(mesh=ROOT / "meshes" / "naca0012-laminar.msh")[-1]
    assert last.stats.getint(CLOCK, "linear-iterations") < 220
    assert last.stats.getfloat(FORCES, "cd") == pytest.approx(0.0556, rel=0.02)


def test_a_shock_converges_with_artificial_viscosity(wing):
    wing.set("constants", mach=0.8)
    wing.set("solver", order=2, shock_capturing="artificial-viscosity")
    wing.set("solver-artificial-viscosity", max_artvisc=0.02, s0=0.01, kappa=4)
    assert coefficients(wing.run()[-1])[1] > 0.03  # This is the drag of the shock.


def test_a_start_from_rest_is_survived_although_local_steps_blow_up(cpu_wing):
    calm = coefficients(cpu_wing.run()[-1])
    cpu_wing.set(CLOCK, cfl=5, residual_drop=1e10)
    cpu_wing.set("soln-ics", u=0, v=0)
    np.testing.assert_allclose(coefficients(cpu_wing.run()[-1]), calm, rtol=0, atol=1e-6)
    use_local_steps(cpu_wing)
    assert cpu_wing.launch().returncode == 3


@pytest.mark.parametrize(
    ("controller", "drop"), [("steady", 10), ("steady", 1e8), ("local-cfl", 10)]
)
def test_a_gas_that_is_heated_for_ever_has_no_steady_state(case, controller, drop):
    steady_box(case, 2)
    case.set("solver", order=1)
    case.set("solver-source-terms", E=1)
    end = 60 if controller == "steady" else 5000
    case.set(CLOCK, controller=controller, scheme="rk4", residual_drop=drop, tend=end)
    assert_error(case.launch(), 5, "not steady")
    last = case.solutions()[-1]
    assert last.time == end
    assert last.stats.getfloat(CLOCK, "residual-drop") > 10


@pytest.mark.parametrize("controller", ["steady", "local-cfl"])
def test_a_closed_domain_keeps_its_mass(case, controller):
    steady_box(case, 3, periodic=False)
    add_viscosity(case, 1)
    case.set("soln-bcs-edge", type="no-slp-isot-wall", cpTw=5)
    case.set("soln-ics", rho="1 + 0.03*x + 0.002*y*y")
    if controller == "local-cfl":
        use_local_steps(case)
    first, last = case.run()
    _, weights = case.quadrature(first)
    np.testing.assert_allclose(last.states()[0], first.states()[0] @ weights / 400, rtol=1e-6)


def test_a_restart_goes_on_with_the_same_iterations(wing):
    wing.set(WRITER, dt_out=3)
    unbroken = wing.run()[-1]
    wing.clear()
    wing.set(CLOCK, tend=3)
    assert_error(wing.launch(), 5, "not steady at tend = 3")
    wing.set(CLOCK, tend=100)
    wing.output("restart", "-b", wing.backend, "mesh.msh", wing.solutions()[-1].path, wing.save())
    assert np.array_equal(wing.solutions()[-1].states(), unbroken.states())
    assert list(wing.table("naca2412-forces.csv")["t"]) == list(range(int(unbroken.time) + 1))


def test_a_checkpoint_leads_to_the_same_answer(cpu_wing):
    answer = coefficients(cpu_wing.run()[-1])
    cpu_wing.clear()
    stopped = cpu_wing.launch("--wall-limit", "0")
    assert stopped.returncode == 75
    assert "forces " not in stopped.stdout
    cpu_wing.output("restart", "-b", "cpu", "mesh.msh", cpu_wing.solutions()[-1].path)
    np.testing.assert_allclose(coefficients(cpu_wing.solutions()[-1]), answer, rtol=0, atol=1e-7)


@pytest.mark.parametrize("controller", ["steady", "local-cfl"])
def test_settled_forces_end_the_run_and_are_reported(wing, controller):
    answer = coefficients(wing.run()[-1])
    wing.set(FORCES, nsteps=700)
    if controller == "local-cfl":
        use_local_steps(wing)
    wing.set(CLOCK, residual_drop="none", force_tol=1e-4)
    last = wing.run("-p")[-1]
    np.testing.assert_allclose(coefficients(last), answer, rtol=0, atol=1e-4)
    assert "the forces have settled" in wing.result.stdout
    assert re.search(r"residual down by \S+; cl = ", wing.result.stdout)
    summary = re.search(r"^forces +cl = (\S+), cd = (\S+), cm = (\S+)$", wing.result.stdout, re.M)
    np.testing.assert_allclose(np.array(summary.groups(), float), coefficients(last), atol=1e-8)
    table = wing.table("naca2412-forces.csv")
    assert (table["t"][-1], table["cl"][-1]) == (last.time, coefficients(last)[0])

    wing.set(CLOCK, tend=last.time // 2)
    assert_error(wing.launch(), 5, "have not settled to force-tol = 0.0001")


def test_settled_forces_need_coefficients(cpu_wing):
    cpu_wing.ini.remove_section(FORCES)
    cpu_wing.set(CLOCK, force_tol=1e-4)
    assert_error(cpu_wing.launch(ranks=2), 2, "force-tol", "soln-plugin-fluidforce")


MASS_FLOW = {"type": "char-riem-inv-mass-flow", "mass_flow_rate": 1, "alpha": 0.5, "eta": 1}


@pytest.mark.parametrize(
    ("section", "keys", "word"),
    [
        ("solver", {"shock_capturing": "entropy-filter"}, "entropy filter"),
        ("backend", {"precision": "single"}, "single precision"),
        ("soln-filter", {"nsteps": 1, "alpha": 1, "order": 2, "cutoff": 1}, "modal filter"),
        ("solver-source-terms", {"E": "exp(-t)"}, "depends on the time"),
        ("soln-bcs-farfield", {"p": "1 + exp(-t)"}, "depends on the time"),
        ("soln-bcs-farfield", MASS_FLOW, "mass-flow"),
    ],
)
def test_what_newton_cannot_serve_is_refused(cpu_wing, section, keys, word):
    cpu_wing.set(section, **keys)
    assert_error(cpu_wing.launch(), 2, f"[{section}]", word, "controller = local-cfl")


def test_check_counts_the_blocks_and_the_coarse_solve(cpu_wing):
    def report():
        return json.loads(cpu_wing.output("check", "--json", "mesh.msh", cpu_wing.save()))

    cpu_wing.set("solver", order=3)
    newton = report()
    use_local_steps(cpu_wing)
    extra = newton["gpus"]["mebibytes"] - report()["gpus"]["mebibytes"]
    blocks = 120 * 64 * 64 * 4 / 2**20
    assert 2 * blocks < extra < 5 * blocks
    assert 0.1 < newton["host"]["mebibytes"] < blocks


def test_the_shipped_airfoil_has_the_lift_of_theory(cpu_case):
    """Thin-airfoil theory, with the usual corrections for thickness and Mach number, gives 0.76."""
    cpu_case.load("naca2412")
    cpu_case.set("solver", order=2)
    lift, drag, _ = coefficients(cpu_case.run(mesh=ROOT / "meshes" / "naca2412.msh")[-1])
    assert lift == pytest.approx(0.76, rel=0.04)
    assert abs(drag) < 2e-3
