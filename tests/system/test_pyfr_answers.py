"""Runs whose discrete answer must be the one that PyFR 3.1 gave, to round-off."""

import numpy as np
import pytest

from harness import CLOCK, DATA, WRITER

pytestmark = pytest.mark.quick

STORED = DATA / "pyfr-3.1"
FRONT = "tanh(300*(x - 0.47 - 0.2*y))"


@pytest.fixture(params=["fused", "matrix"])
def flow(case, request):
    case.set("backend", kernels=request.param)
    return case


def march(case, scheme, dt, steps):
    case.set(CLOCK, scheme=scheme, dt=dt, tend=steps * dt)
    case.set(WRITER, dt_out=steps * dt, basename="flow-{n}")


def viscous(case, mu, prandtl):
    case.set("solver", system="navier-stokes")
    case.set("constants", mu=mu, Pr=prandtl)
    case.set("solver-interfaces", ldg_beta=0, ldg_tau=0.1)


def cylinder(case, wall):
    """The mesh has quadratic quadrilaterals at the wall, and triangles round them."""
    slowing = "(1 - 0.2/(x*x + y*y))"
    case.set("soln-ics", rho="1 + 0.05*sin(x + 0.3)*cos(y)", p="1 + 0.06*cos(x - 0.8*y + 0.5)")
    case.set("soln-ics", u=f"0.45*{slowing}", v=f"0.12*{slowing} + 0.03*sin(x)")
    case.set("soln-bcs-wall", type=wall)
    for name in ("inlet", "outlet", "sides"):
        case.set(f"soln-bcs-{name}", type="char-riem-inv", rho=1, u=0.45, v=0.1, p=1)


def shock_tube(case, wall, **filter_keys):
    """The filter's settings are all stated, because PyFR has other defaults."""
    case.set("solver", shock_capturing="entropy-filter")
    case.set("solver-entropy-filter", d_min=1e-6, p_min=1e-6, **filter_keys)
    case.set("soln-ics", rho=f"0.5625 - 0.4375*{FRONT}", p=f"0.55 - 0.45*{FRONT}")
    case.set("soln-ics", u="0.1 + 0.05*sin(7*x)", v="0.02*sin(10*pi*y)*cos(5*x)")
    case.set("soln-bcs-wall", type=wall)
    case.set("soln-bcs-ends", type="slp-adia-wall")


def solution_error(case, mesh, name):
    """Runs the case. Each difference is relative to the peak of density, momentum or energy."""
    last = case.run(mesh=STORED / f"{mesh}.msh")[-1]
    assert last.performance["kernels"] == case.ini["backend"]["kernels"]
    expected = dict(np.load(STORED / f"{name}.npz"))
    assert {s: a.shape for s, a in last.data.items()} == {s: a.shape for s, a in expected.items()}
    peaks = np.max([np.abs(a).max(axis=(0, 2)) for a in expected.values()], axis=0)
    peaks[1:3] = peaks[1:3].max()
    return np.max([(np.abs(last.data[s] - a) / peaks[:, None]).max() for s, a in expected.items()])


def assert_forces_match(case, name):
    found = case.table("forces.csv")
    expected = np.genfromtxt(STORED / f"{name}-forces.csv", delimiter=",", names=True)
    assert tuple(found) == expected.dtype.names
    for key, column in found.items():
        # The pressure has no force along a flat wall, so that column takes the scale of the other.
        peak = np.abs(expected[key]).max() or np.abs(expected["py"]).max()
        np.testing.assert_allclose(column, expected[key], rtol=0, atol=1e-10 * peak, err_msg=key)


def test_euler_on_curved_mixed_elements(flow):
    cylinder(flow, "slp-adia-wall")
    flow.set("solver", order=3)
    flow.set("solver-interfaces", riemann_solver="hllc")
    march(flow, "rk4", 2**-7, 40)
    assert solution_error(flow, "cylinder", "inviscid-cylinder") < 1e-10


def test_navier_stokes_at_a_curved_no_slip_wall(flow):
    cylinder(flow, "no-slp-adia-wall")
    viscous(flow, 0.01, 0.72)
    flow.set("solver", order=3)
    flow.set("solver-interfaces", riemann_solver="rusanov")
    flow.set("soln-plugin-fluidforce-wall", nsteps=4, file="forces.csv", quad_deg=7)
    march(flow, "rk4", 2**-9, 40)
    assert solution_error(flow, "cylinder", "viscous-cylinder") < 1e-10
    assert_forces_match(flow, "viscous-cylinder")


def test_sutherlands_law_between_an_isothermal_and_an_adiabatic_wall(flow):
    viscous(flow, 0.01, 0.72)
    flow.set("constants", cpTref=3.2, cpTs=1.3)
    flow.set("solver", order=3, viscosity_correction="sutherland")
    flow.set("solver-interfaces", riemann_solver="rusanov")
    flow.set("soln-ics", rho="1 + 0.08*sin(pi*x)*cos(2*y)", p="1 + 0.05*cos(pi*x + y)")
    flow.set("soln-ics", u="0.4*y + 0.1*sin(pi*y)*cos(pi*x + 0.3)", v="0.06*sin(pi*y)*sin(pi*x)")
    flow.set("soln-bcs-lower", type="no-slp-isot-wall", cpTw=4.2)
    flow.set("soln-bcs-upper", type="no-slp-adia-wall")
    flow.set("soln-plugin-fluidforce-lower", nsteps=8, file="forces.csv", quad_deg=7)
    march(flow, "tvd-rk3", 2**-11, 40)
    # Rounding and numbering alone move PyFR's own answer by 2e-12 here, and by 2e-14 elsewhere.
    assert solution_error(flow, "channel", "sutherland-channel") < 2e-9
    assert_forces_match(flow, "sutherland-channel")


def test_the_entropy_filter_on_triangles(flow):
    shock_tube(flow, "slp-adia-wall", e_tol=1e-6, niters=2)
    flow.set("solver", order=2)
    flow.set("solver-interfaces", riemann_solver="rusanov")
    march(flow, "tvd-rk3", 2**-11, 40)
    assert solution_error(flow, "tube-tri", "inviscid-shock") < 1e-10


def test_the_entropy_filter_on_quadrilaterals_with_viscosity(flow):
    shock_tube(flow, "no-slp-adia-wall", e_tol=1e-4, niters=4)
    viscous(flow, 1e-4, 0.73)
    flow.set("solver", order=3)
    flow.set("solver-interfaces", riemann_solver="hllc")
    march(flow, "tvd-rk3", 2**-11, 30)
    assert solution_error(flow, "tube-quad", "viscous-shock") < 1e-10
