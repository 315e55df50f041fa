"""Artificial viscosity, with either system of equations."""

import numpy as np
import pytest

import meshgen
from harness import CLOCK, assert_error


@pytest.mark.parametrize("system", ["euler", "navier-stokes"])
def test_artificial_viscosity_acts_only_at_a_jump(case, system):
    if system == "navier-stokes":
        case.set("solver", system=system)
        case.set("constants", Pr=0.72)
        case.set("solver-interfaces", ldg_beta=0.5, ldg_tau=0.1)
    case.use(meshgen.box(10, "mixed"))
    case.set("constants", mu=0)
    case.set("solver-artificial-viscosity", **{"max-artvisc": 0.5, "s0": 0.01, "kappa": 1})
    case.set(CLOCK, tend=1)

    def change_in_spread(density):
        case.set("soln-ics", rho=density, u=1, v=0, p=1)
        spreads = []
        for choice in ("none", "artificial-viscosity"):
            case.set("solver", shock_capturing=choice)
            spreads.append(np.ptp(case.run()[-1].states()[0]))
        return spreads[1] - spreads[0]

    assert abs(change_in_spread("1 + 0.01*sin(pi*x/10)")) < 1e-13
    assert change_in_spread("1.5 + 0.5*tanh(9*sin(x*pi/10 + 0.3))") < -0.01


def test_artificial_viscosity_gives_the_euler_equations_nothing_else(cpu_case):
    cpu_case.use(meshgen.box(10, "mixed", periodic=False))
    cpu_case.set("soln-bcs-edge", type="slp-adia-wall")
    cpu_case.set("soln-ics", rho="1.5 + 0.5*tanh(9*x)", u=0, v=0, p="1.5 + 0.5*tanh(9*x)")
    cpu_case.set("solver", shock_capturing="artificial-viscosity")
    cpu_case.set("solver-artificial-viscosity", max_artvisc=0.5, s0=0.01, kappa=1)
    cpu_case.set("soln-plugin-fluidforce-edge", nsteps=5, file="forces")
    cpu_case.run()
    assert list(cpu_case.table("forces.csv")) == ["t", "px", "py"]

    cpu_case.set("soln-bcs-edge", type="no-slp-adia-wall")
    assert_error(cpu_case.launch(), 2, "needs system = navier-stokes")

    cpu_case.set("soln-bcs-edge", type="char-riem-inv", rho=1.5, u=0, v=0, p=1.5)
    euler = cpu_case.run()[-1].states()
    cpu_case.set("solver", system="navier-stokes")
    cpu_case.set("constants", mu=0, Pr=0.72)
    cpu_case.set("solver-interfaces", ldg_beta=0.5, ldg_tau=0)
    assert np.array_equal(euler, cpu_case.run()[-1].states())


@pytest.mark.parametrize("kernels", ["fused", "matrix"])
def test_strong_artificial_viscosity_damps_the_flow_at_a_slip_wall(case, kernels):
    case.use(meshgen.box(3, "mixed", periodic=False))
    case.set("backend", kernels=kernels)
    case.set("soln-bcs-edge", type="slp-adia-wall")
    case.set("soln-ics", rho=1, u="0.1*sin(x)", v="0.1*cos(y)", p=1)
    case.set("solver", order=2, shock_capturing="artificial-viscosity")
    case.set("solver-artificial-viscosity", max_artvisc=100, s0=1e-40, kappa=1)
    case.set(CLOCK, controller="cfl", tend=1)
    first, last = (np.abs(solution.states()[1:3]).max() for solution in case.run())
    assert last < 0.3 * first
