"""Anti-aliasing, projection, filters, sources and the boundaries that are partly given."""

import numpy as np
import pytest

import meshgen
from harness import CLOCK, ROOT, WRITER

STREAM = {"rho": 1.3, "u": 0.4, "v": -0.3, "p": 0.9}
CHANNEL = ROOT / "meshes" / "bump.msh"


@pytest.mark.quick
@pytest.mark.parametrize("solver", ["hll", "hll-classic", "roe", "roe-classic", "roem", "exact"])
def test_each_riemann_solver_on_both_paths(case, solver):
    case.set("solver-interfaces", riemann_solver=solver)
    case.set("soln-ics", v="0.3 + 0.1*sin(pi*x/10)")
    fused = case.run()[-1].states()
    case.set("backend", kernels="matrix")
    assert np.abs(fused - case.run()[-1].states()).max() < 1e-12


@pytest.mark.parametrize("kind", ["flux", "surf-flux", "flux, surf-flux"])
def test_anti_aliasing_matters_only_for_a_nonlinear_flux(case, kind):
    def change():
        case.set("solver", anti_alias="none")
        plain = case.run()[-1].states()
        case.set("solver", anti_alias=kind)
        last = case.run(ranks=2)[-1]
        return np.abs(last.states() - plain).max()

    case.use(meshgen.box(4, "tri"))
    case.set("solver-interfaces", riemann_solver="hllc")
    assert change() > 1e-5
    case.set("soln-ics", rho="1 + 0.3*sin(pi*x/10)", u=1, v=0.5, p=1)
    assert change() < 1e-12


def test_projection_keeps_the_mass_that_collocation_misses(cpu_case):
    def mass():
        first = cpu_case.run()[0]
        return first.states()[0] @ cpu_case.quadrature(first)[1] / 4

    cpu_case.use(meshgen.box(4, "mixed"))
    cpu_case.set("soln-ics", rho="1 + pow(x/10, 12)")
    cpu_case.set(CLOCK, tend=0)
    exact = 100 * (1 + 1 / 13)
    assert mass() != pytest.approx(exact, rel=1e-6)
    cpu_case.set("soln-ics", quad_deg=14)
    assert mass() == pytest.approx(exact, rel=1e-13)


@pytest.mark.quick
def test_a_strong_modal_filter_leaves_only_the_modes_up_to_its_cutoff(case):
    case.set("soln-filter", nsteps=5, alpha=1e4, order=1, cutoff=0)
    case.set(CLOCK, dt=0.01, tend=0.1)
    assert max(np.ptp(a, axis=2).max() for a in case.run()[-1].data.values()) < 1e-13
    case.set(CLOCK, tend=0.04)
    assert max(np.ptp(a, axis=2).max() for a in case.run()[-1].data.values()) > 0.01


@pytest.mark.quick
@pytest.mark.parametrize("kernels", ["fused", "matrix"])
def test_source_terms_follow_the_time_and_the_solution(case, kernels):
    case.set("backend", kernels=kernels)
    case.set("soln-ics", **STREAM)
    case.set("solver-source-terms", rho="cos(t)", rhov="-2*rhov")
    case.set(CLOCK, dt=0.004, tend=0.5)
    first, last = case.run()
    expected = first.states() * [[1], [1], [np.exp(-1)], [1]] + [[np.sin(0.5)], [0], [0], [0]]
    assert np.abs(last.states() - expected).max() < 1e-10


def channel(case, **clock):
    """The bump's channel at order 0, which soon settles."""
    case.load("bump")
    for section in case.ini.sections():
        if "plugin-" in section and section != WRITER:
            case.ini.remove_section(section)
    case.set("solver", order=0)
    case.set(CLOCK, residual_drop=1e7, **({"tend": 60_000} | clock))
    for side in ("inlet", "outlet"):
        case.set(f"soln-plugin-sampler-{side}", nsteps=100, file=side)
    case.set("soln-plugin-sampler-inlet", samp_pts="[(-1.5, 0.45)]")
    case.set("soln-plugin-sampler-outlet", samp_pts="[(1.5, 0.45)]")


def end_states(case):
    case.run(mesh=CHANNEL)
    tables = (case.table(f"{side}.csv") for side in ("inlet", "outlet"))
    return [[table[name][-1] for name in ("rho", "u", "v", "p")] for table in tables]


def test_subsonic_inlet_and_outlet(case):
    channel(case)
    case.set("soln-bcs-inlet", type="sub-in-frv", rho=1.2, u=0.3)
    case.set("soln-bcs-outlet", type="sub-out-fp", p=0.8)
    inlet, outlet = end_states(case)
    assert inlet[:2] == pytest.approx([1.2, 0.3], rel=2e-3)
    assert outlet[3] == pytest.approx(0.8, rel=2e-3)


def test_inlet_with_total_conditions(case):
    channel(case)
    case.set("soln-bcs-inlet", type="sub-in-ftpttang", pt=0.85, cpTt=2.7, theta=0)
    case.set("soln-bcs-outlet", type="sub-out-fp")
    (rho, u, _, p), _ = end_states(case)
    assert 3.5 * p / rho + u * u / 2 == pytest.approx(2.7, rel=1e-3)
    assert p * (2.7 * rho / (3.5 * p)) ** 3.5 == pytest.approx(0.85, rel=1e-3)
    assert u > 0.4


def steer_outlet(case, nsteps):
    outlet = {"mass_flow_rate": 0.36, "alpha": 0.5, "eta": 0.05, "nsteps": nsteps, "file": "flow"}
    case.set("soln-bcs-outlet", type="char-riem-inv-mass-flow", **outlet)


def test_an_outlet_reaches_its_mass_flow(case):
    channel(case, controller="none", dt=0.02, tend=150)
    steer_outlet(case, 50)
    case.run(mesh=CHANNEL)
    log = case.table("flow.csv")
    assert log["mf"][0] > 0.39
    assert log["mf"][-1] == pytest.approx(0.36, rel=1e-3)


def test_an_outlet_steers_alike_on_any_ranks(case):
    """There are more measurements than the device's log of them can hold."""
    channel(case, controller="none", dt=0.02, tend=1.6)
    steer_outlet(case, 1)

    def answers(mpi_type, ranks):
        case.set("backend-cuda", mpi_type=mpi_type)
        states = case.run(mesh=CHANNEL, ranks=ranks)[-1].states()
        return states.tobytes(), (case.folder / "flow.csv").read_text()

    alone = answers("auto", 1)
    assert len(case.table("flow.csv")["t"]) > 300
    assert answers("standard", 2) == alone
    assert answers("direct", 2) == alone


def test_high_norms_neither_overflow_nor_vanish(case):
    """The box has an area of 400, and the residual of E is 1e7 at each of its solution points."""
    case.set("soln-ics", rho=1, u=0, v=0, p=1e5)
    case.set("solver-source-terms", E=1e7)
    case.set(CLOCK, dt=1e-5, tend=2e-5)
    case.set("soln-plugin-integrate", nsteps=1, file="a", norm=90, int_big=1e9, int_tiny=1e-9)
    case.set("soln-plugin-residual", nsteps=1, file="b", norm=90)
    points = case.run(ranks=2)[-1].states().shape[1]
    norms = case.table("a.csv")
    np.testing.assert_allclose(norms["int-big"], 1e9 * 400 ** (1 / 90), rtol=1e-12)
    np.testing.assert_allclose(norms["int-tiny"], 1e-9 * 400 ** (1 / 90), rtol=1e-12)
    np.testing.assert_allclose(case.table("b.csv")["E"], 1e7 * points ** (1 / 90), rtol=1e-9)
