"""Steps that are unstable although the solution stays finite."""

import json

import pytest

import meshgen
from harness import CLOCK, WRITER, assert_error


def take_steps(case, share_of_stable, steps):
    report = json.loads(case.output("check", "--json", "mesh.msh", case.save()))
    dt = share_of_stable * report["step"]["stable"]
    case.set(CLOCK, dt=dt, tend=steps * dt)
    case.set(WRITER, dt_out=1e9)


@pytest.fixture
def ripples(case):
    case.use(meshgen.box(6, "mixed"))
    case.set("solver", order=2)
    case.set("soln-ics", rho="1 + 0.02*sin(0.2*pi*y)", u=0.3, v=0.1, p="1 + 0.02*sin(0.3*pi*x)")
    return case


@pytest.mark.parametrize("precision", ["double", "single"])
@pytest.mark.parametrize("kernels", ["fused", "matrix"])
def test_the_filter_hides_no_unstable_step(ripples, precision, kernels):
    ripples.set("backend", precision=precision, kernels=kernels)
    ripples.set("solver", shock_capturing="entropy-filter")
    take_steps(ripples, 1, 150)
    assert ripples.launch().returncode == 0
    take_steps(ripples, 1.8, 150)
    assert_error(ripples.launch(ranks=2), 3, "only the entropy filter keeps it finite")


@pytest.mark.quick
def test_a_long_dt_is_stable_if_output_cuts_every_step(ripples):
    ripples.set("solver", shock_capturing="entropy-filter")
    take_steps(ripples, 4, 1)
    ripples.set(WRITER, dt_out=ripples.ini.getfloat(CLOCK, "dt") / 8, basename="{n}")
    assert len(ripples.run()) == 9


@pytest.mark.parametrize("controller", ["cfl", "local-cfl"])
def test_the_filter_hides_no_unstable_cfl(ripples, controller):
    ripples.set("solver", shock_capturing="entropy-filter")
    ripples.set(CLOCK, controller=controller, cfl=5, dt=1, tend=200)
    ripples.set(WRITER, dt_out=1e9)
    assert_error(ripples.launch(), 3, "entropy filter", "Try a cfl smaller than 5")


def test_the_filter_hides_no_step_that_the_flow_outgrows(ripples):
    """Heating raises the speed of sound by 70%."""
    ripples.set("solver", shock_capturing="entropy-filter")
    take_steps(ripples, 0.8, 400)
    ripples.set("solver-source-terms", E=5 / ripples.ini.getfloat(CLOCK, "tend"))
    assert_error(ripples.launch(), 3, "entropy filter", "controller = cfl")


def test_forward_euler_stops_once_it_has_amplified_the_waves(ripples):
    ripples.set("solver", order=4)
    ripples.set(CLOCK, scheme="euler")
    take_steps(ripples, 0.5, 100)
    assert ripples.launch().returncode == 0
    take_steps(ripples, 0.5, 20_000)
    assert_error(ripples.launch(), 3, "has amplified its waves", "scheme = rk4")


def test_forward_euler_runs_on_where_viscosity_damps_them(ripples):
    ripples.set("constants", mu=0.1, Pr=0.72)
    ripples.set("solver", system="navier-stokes")
    ripples.set("solver-interfaces", ldg_beta=0.5, ldg_tau=0.1)
    ripples.set(CLOCK, scheme="euler")
    take_steps(ripples, 0.5, 2000)
    assert ripples.launch().returncode == 0
