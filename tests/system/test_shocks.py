"""The entropy filter."""

import json
import re

import numpy as np
import pytest

import meshgen
from harness import CLOCK, ROOT, WRITER
from validate import sod_density

FILTER = "solver-entropy-filter"
INSIDE = "(0.5 + 0.5*tanh(50*(16 - x*x - y*y)))"


def blast(case, geometry=1, periodic=True):
    case.use(meshgen.box(9, "mixed", geometry, periodic=periodic, shuffle=geometry > 1))
    case.set("solver", shock_capturing="entropy-filter")
    case.set("solver-interfaces", riemann_solver="hllc")
    case.set("soln-ics", rho=f"0.125 + {INSIDE}", u=0.1, v=0.2, p=f"0.01 + 5*{INSIDE}")
    if not periodic:
        case.set("soln-bcs-edge", type="sup-in-fa", rho="0.125 + 0.1*t", u=0.1, v=0.2, p=0.01)
    case.set(CLOCK, dt=0.005, tend=0.3)


def test_shipped_sod_tube_meets_the_exact_solution(case):
    case.load("sod")
    case.run(mesh=ROOT / "meshes" / "tube.msh")
    gauges = case.table("sod-gauges.csv")
    assert gauges["t"][-1] > 0.19
    exact = sod_density(gauges["x"][-3:], gauges["t"][-1])
    np.testing.assert_allclose(gauges["rho"][-3:], exact, rtol=0.015)


@pytest.mark.parametrize("formulation", ["nonlinear", "linearised"])
@pytest.mark.parametrize("precision", ["double", "single"])
def test_a_blast_stays_positive_and_is_conserved(case, formulation, precision):
    blast(case)
    case.set(FILTER, formulation=formulation)
    case.set("backend", precision=precision)
    first, last = case.run()
    rho, mx, my, energy = last.states()
    assert min(rho.min(), (energy - (mx**2 + my**2) / (2 * rho)).min()) > 0
    _, weights = case.quadrature(first)
    tolerance = 1e-12 if precision == "double" else 1e-5
    np.testing.assert_allclose(last.states() @ weights, first.states() @ weights, rtol=tolerance)


def test_the_same_blast_diverges_without_the_filter(cpu_case):
    blast(cpu_case)
    cpu_case.set("solver", shock_capturing="none")
    result = cpu_case.launch()
    assert result.returncode == 3
    assert "shock-capturing = entropy-filter" in result.stderr


@pytest.mark.parametrize(
    ("order", "scheme"), [(1, "euler"), (2, "tvd-rk3"), (3, "rk4"), (4, "rk45"), (6, "rk4")]
)
def test_fused_against_matrix(case, order, scheme):
    """The flow stays off the floors, at which round-off would decide what is filtered."""
    blast(case, geometry=3, periodic=False)
    case.set("soln-ics", rho=f"1 + 0.5*{INSIDE}", p=f"1 + 0.8*{INSIDE}")
    case.set("soln-bcs-edge", rho="1 + t", p=1)
    case.set("solver", order=order)
    if order != 2:  # only then is the flow rough enough for the default tolerance
        case.set(FILTER, e_tol=1e-6)
    case.set(CLOCK, scheme=scheme, tend=0.4 / order**2)
    fused = case.run()[-1].states()
    case.set("backend", kernels="matrix")
    assert np.abs(fused - case.run()[-1].states()).max() < 1e-10
    case.set("solver", shock_capturing="none")
    assert np.abs(fused - case.run()[-1].states()).max() > 1e-3


def test_neither_ranks_nor_observers_change_a_bit(case):
    blast(case, geometry=2, periodic=False)
    case.set(CLOCK, controller="cfl", cfl_nsteps=3)
    case.set("soln-filter", nsteps=7, alpha=1, order=8, cutoff=1)
    alone = case.run()[-1].states()
    case.set("soln-plugin-nancheck", nsteps=1)
    case.set("soln-plugin-residual", nsteps=2, file="residual")
    case.set("soln-plugin-sampler", nsteps=1, file="samples", samp_pts="[(0, 3)]")
    assert np.array_equal(alone, case.run()[-1].states())
    assert np.array_equal(alone, case.run(ranks=3)[-1].states())


@pytest.mark.quick
def test_writing_does_not_change_a_bit(case):
    blast(case)
    case.set(CLOCK, dt=2**-8, tend=0.25)
    once = case.run()[-1].states()
    case.set(WRITER, dt_out=2**-5)
    assert np.array_equal(once, case.run()[-1].states())


def share_filtered(case):
    return float(re.search(r"acted on (\S+)% of the elements", case.result.stdout)[1])


def test_the_defaults_leave_a_resolved_vortex_alone(case):
    mesh = ROOT / "meshes" / "vortex.msh"
    plain = case.run(mesh=mesh)[-1].states()
    case.set("solver", shock_capturing="entropy-filter")
    assert np.abs(case.run(mesh=mesh)[-1].states() - plain).max() < 1e-13
    assert share_filtered(case) == 0
    case.set(FILTER, e_tol=1e-9)
    assert np.abs(case.run(mesh=mesh)[-1].states() - plain).max() > 1e-6
    assert share_filtered(case) > 0


def test_the_defaults_give_one_answer_in_any_units(case):
    blast(case)
    case.set(CLOCK, tend=0.05)
    usual = case.run()[-1].states()
    share = share_filtered(case)
    assert 1 < share < 50

    density, speed = 2.0**-30, 2.0**7
    for key, unit in {"rho": density, "u": speed, "v": speed, "p": density * speed**2}.items():
        case.ini["soln-ics"][key] = f"{unit!r}*({case.ini['soln-ics'][key]})"
    case.set(CLOCK, dt=0.005 / speed, tend=0.05 / speed)
    case.set(WRITER, basename="{n}")
    units = density * np.array([[1], [speed], [speed], [speed**2]])
    np.testing.assert_allclose(case.run(ranks=2)[-1].states() / units, usual, atol=1e-9)
    assert share_filtered(case) == pytest.approx(share, rel=0.05)


def test_a_supersonic_far_field_enters_still_gas(case):
    case.use(meshgen.box(6, "mixed", periodic=False))
    case.set("solver", order=0)
    case.set("solver-interfaces", riemann_solver="hllc")
    case.set("soln-ics", rho=1.4, u=0, v=0, p=1)
    case.set("soln-bcs-edge", type="char-riem-inv", rho=1.4, u=3, v=3, p=1)
    case.set(CLOCK, controller="cfl", tend=40)
    case.set(WRITER, dt_out=40)
    np.testing.assert_allclose(case.run()[-1].states()[1], 4.2, rtol=1e-3)


def test_a_projected_shock_has_a_stable_step(cpu_case):
    blast(cpu_case)
    cpu_case.set("soln-ics", quad_deg=9)
    report = json.loads(cpu_case.output("check", "--json", "mesh.msh", cpu_case.save()))
    assert 1e-3 < report["step"]["stable"] < 0.1
