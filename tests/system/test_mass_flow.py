"""The mass-flow boundary, where PyFR's law holds and where it would run away."""

import numpy as np
import pytest

import meshgen
from harness import CLOCK, WRITER, assert_error

OUTLET = "soln-bcs-outlet"


@pytest.fixture
def duct(case):
    """Gas at rest in a duct that is 20 wide, and open to a reservoir at its other end."""
    mesh = meshgen.box(4, "quad")
    mesh.lines["inlet"], mesh.lines["outlet"] = (mesh.lines.pop(f"periodic_0_{s}") for s in "lr")
    case.use(mesh)
    rest = {"rho": 1, "u": 0, "v": 0, "p": 1}
    case.set("solver", order=0)
    case.set("soln-ics", **rest)
    case.set("soln-bcs-inlet", type="char-riem-inv", **rest)
    search = {"mass_flow_rate": 4, "alpha": 0.8, "eta": 0.005, "nsteps": 8, "file": "flow"}
    case.set(OUTLET, type="char-riem-inv-mass-flow", **rest, **search)
    case.set(CLOCK, dt=0.5, tend=1500)
    case.set(WRITER, dt_out=1500)
    return case


@pytest.mark.parametrize(("pressure", "target"), [(1, 4), (1.2, 4), (1, -4), (0.8, -4)])
def test_the_flow_is_found_from_rest_or_the_wrong_direction(duct, pressure, target):
    duct.set(OUTLET, p=pressure, mass_flow_rate=target)
    duct.run()
    log = duct.table("flow.csv")
    assert log["mf"][-1] == pytest.approx(target, rel=1e-3)
    assert 0.3 < log["pbc"].min() < log["pbc"].max() < 2


@pytest.mark.quick
def test_the_ordinary_range_has_pyfrs_law(duct):
    """A row has the pressure that the new rate gives one interval later."""
    duct.run()
    log = duct.table("flow.csv")
    rates = np.diff(log["pbc"]) / np.diff(log["t"])
    expected = 0.005 * (1 - 4 / np.maximum(log["mf"][1:], 4 / 5))
    assert np.any((log["mf"] > 0.8) & (log["mf"] < 2))
    assert rates[1:] == pytest.approx(expected[1:], abs=1e-12)


@pytest.mark.parametrize("ranks", [1, 2])
def test_a_flow_beyond_reach_ends_the_run(duct, ranks):
    duct.set(OUTLET, mass_flow_rate=100)
    assert_error(duct.launch(ranks=ranks), 3, "mass-flow-rate", "not reached")
    assert duct.table("flow.csv")["pbc"].min() > 0


def test_a_divergence_names_the_boundary_only_if_its_pressure_had_moved(duct):
    duct.set(CLOCK, dt=20, tend=20_000)
    for eta, is_named in ((0.005, True), (0, False)):
        duct.set(OUTLET, p=0.9, eta=eta, nsteps=1)
        result = duct.launch()
        assert_error(result, 3)
        assert ("mass-flow" in result.stderr) == is_named
