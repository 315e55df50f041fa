"""Force coefficients of a wall that is open, and so feels the ambient pressure."""

import pytest

import meshgen
from harness import CLOCK, assert_error

FORCES = "soln-plugin-fluidforce-floor"


@pytest.fixture
def floor(case):
    """A stream at a pressure of 3 along a wall that is 20 long."""
    mesh = meshgen.box(4, "mixed")
    mesh.lines["floor"], mesh.lines["sky"] = (mesh.lines.pop(f"periodic_1_{s}") for s in "lr")
    case.use(mesh)
    stream = {"rho": 1, "u": 1, "v": 0, "p": 3}
    case.set("soln-ics", **stream)
    case.set("soln-bcs-sky", type="char-riem-inv", **stream)
    case.set("soln-bcs-floor", type="slp-adia-wall")
    case.set(CLOCK, tend=0)
    reference = {"ref_rho": 1, "ref_u": 1, "ref_v": 0, "ref_length": 20}
    case.set(FORCES, nsteps=1, file="f", morigin="(5, 0)", **reference)
    return case


def forces(case, **options):
    case.run(**options)
    return {name: column[0] for name, column in case.table("f.csv").items()}


@pytest.mark.quick
def test_an_undisturbed_stream_gives_no_lift_or_moment(floor):
    row = forces(floor)
    assert (row["py"], row["mpz"]) == pytest.approx((-60, 300))
    assert (row["cl"], row["cd"], row["cm"]) == pytest.approx((0, 0, 0), abs=1e-13)
    assert forces(floor, ranks=2) == row


def test_a_stated_pressure_comes_before_the_far_fields(floor):
    floor.set(FORCES, ref_p=2)
    row = forces(floor)
    assert (row["cl"], row["cm"]) == pytest.approx((-2, -0.5))


def test_an_open_wall_with_no_free_stream_needs_ref_p(floor):
    floor.set("soln-bcs-sky", p="3 + x/100")
    floor.set("soln-ics", p="3 + x/100")
    assert_error(floor.launch(), 2, "ref-p")
