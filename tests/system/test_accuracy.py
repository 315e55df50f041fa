"""Properties that the scheme must have, on every back end."""

import numpy as np
import pytest

import meshgen
from harness import CLOCK, ROOT, WRITER

STREAM = {"rho": 1.3, "u": 0.4, "v": -0.3, "p": 0.9}
WAVE = {"rho": "1 + 0.3*sin(pi*(x + y - 1.5*t)/10)", "u": 1, "v": 0.5, "p": 1}


def wave_error(case, mesh, **clock):
    case.use(mesh)
    case.set("soln-ics", **WAVE)
    case.set(CLOCK, **clock)
    last = case.run()[-1]
    z, weights = case.quadrature(last)
    exact = 1 + 0.3 * np.sin(np.pi * (z.real + z.imag - 1.5 * last.time) / 10)
    return np.sqrt(weights @ (last.states()[0] - exact) ** 2)


@pytest.mark.parametrize("shape", ["quad", "tri"])
@pytest.mark.parametrize("order", [1, 2, 3, 4])
def test_order_in_space(case, shape, order):
    case.set("solver", order=order)
    case.set("solver-interfaces", riemann_solver="hllc")
    coarse, fine = (wave_error(case, meshgen.box(n, shape), tend=4, dt=0.02) for n in (10, 20))
    assert np.log2(coarse / fine) > order + 0.75


@pytest.mark.parametrize(
    ("scheme", "order"), [("euler", 1), ("tvd-rk3", 3), ("rk34", 3), ("rk4", 4), ("rk45", 4)]
)
def test_order_in_time_with_an_unsteady_boundary(case, scheme, order):
    case.use(meshgen.box(3, "mixed", periodic=False))
    case.set("solver", order=2)
    case.set("soln-ics", **WAVE)
    case.set("soln-bcs-edge", type="sup-in-fa", **WAVE)

    def solve(dt):
        case.set(CLOCK, scheme=scheme, tend=4, dt=dt)
        return case.run()[-1].states()

    a, b, c = map(solve, (1 / 16, 1 / 32, 1 / 64))
    assert np.log2(np.abs(a - b).max() / np.abs(b - c).max()) == pytest.approx(order, abs=0.25)


@pytest.mark.parametrize(
    ("geometry", "order"),
    [pytest.param(2, 3, marks=pytest.mark.quick), (3, 2), (4, 1), (5, 5), (5, 8)],
)
def test_uniform_flow_stays_uniform_on_curved_meshes(case, geometry, order):
    case.use(meshgen.box(5, "mixed", geometry, periodic=False, shuffle=True))
    case.set("solver", order=order)
    case.set("soln-ics", **STREAM)
    case.set("soln-bcs-edge", type="char-riem-inv", **STREAM)
    case.set(CLOCK, tend=0.5)
    first, last = case.run()
    assert np.abs(last.states() - first.states()).max() < 1e-12


@pytest.mark.parametrize("scheme", ["tvd-rk3", "rk4", "rk45"])
def test_conservation_over_a_long_run(case, scheme):
    """A bias of one rounding a step would leak 1e-12."""
    case.use(meshgen.box(4, "mixed"))
    case.set("solver", order=2)
    case.set("soln-ics", **WAVE | {"p": "1 + 0.05*cos(pi*x/10)"})
    case.set(CLOCK, scheme=scheme, tend=200, dt=0.01)
    case.set(WRITER, dt_out=200)
    first, last = case.run()
    _, weights = case.quadrature(first)
    assert np.abs(last.states() - first.states()).max() > 0.1
    np.testing.assert_allclose(last.states() @ weights, first.states() @ weights, rtol=2e-13)


def test_shipped_vortex_returns_to_its_start(case):
    case.load("vortex")
    first, half_way, last = case.run(mesh=ROOT / "meshes" / "vortex.msh")
    assert np.abs(half_way.states()[0] - first.states()[0]).max() > 0.4
    assert np.abs(last.states()[0] - first.states()[0]).max() < 5e-3


def test_shipped_airfoil_stagnates_the_flow(case):
    case.load("naca0012")
    case.set(CLOCK, tend=0.25)
    rho, mx, my, _ = case.run(mesh=ROOT / "meshes" / "naca0012.msh")[-1].states()
    assert np.hypot(mx, my).min() < 0.05
    assert rho.max() == pytest.approx((1 + 0.2 * 0.5**2) ** 2.5, rel=0.05)
