"""Reading solutions from Python."""

import h5py
import numpy as np
import pytest

import meshgen
import solids
import squall
from harness import CLOCK, DATA, WRITER
from package import channel, opened


@pytest.fixture
def ramp(cpu_case):
    """At constant density, polynomials hold these fields exactly."""
    cpu_case.use(meshgen.box(4, "mixed", periodic=False, shuffle=True))
    cpu_case.set("soln-bcs-edge", type="char-riem-inv", rho=2, u=0.5, v=0, p=3)
    cpu_case.set("constants", mach=0.25, twice="2*mach", cp=1005)
    cpu_case.ini["soln-ics"] = {"rho": 2, "u": "0.1*y", "v": "0.03*x", "p": "3 + 0.1*x"}
    cpu_case.set(CLOCK, tend=0)
    return squall.read("mesh.msh", cpu_case.run()[0].path)


FIELDS = {
    "pressure": lambda x, y: 3 + 0.1 * x,
    "rhou": lambda x, y: 0.2 * y,
    "mach": lambda x, y: np.hypot(0.1 * y, 0.03 * x) / np.sqrt(0.7 * (3 + 0.1 * x)),
    "vorticity": lambda x, y: -0.07 + 0 * x,
    "temperature": lambda x, y: 1.5 + 0.05 * x,
    "entropy": lambda x, y: (3 + 0.1 * x) / 2**1.4,
    "cp": lambda x, y: 0.4 * x,
    "twice*grad_p_x + y*u": lambda x, y: 0.05 + 0.1 * y * y,
}


def test_fields_by_name_and_by_expression(ramp):
    points = np.random.default_rng(0).uniform(-10, 10, (3, 4, 2))
    samples, mesh = ramp.sample(points, list(FIELDS)), ramp.triangulation(2)
    for name, exact in FIELDS.items():
        np.testing.assert_allclose(ramp[name], exact(ramp["x"], ramp["y"]), atol=1e-11)
        np.testing.assert_allclose(samples[name], exact(*np.moveaxis(points, 2, 0)), atol=1e-11)
        np.testing.assert_allclose(mesh[name], exact(mesh.x, mesh.y), atol=1e-11)
    assert ramp.integrate("p*x") == pytest.approx(0.1 * 20 * 2000 / 3)
    assert "entropy" in ramp and "w" not in ramp


def signed_area(mesh):
    a, b, c = (mesh.x + 1j * mesh.y)[mesh.triangles.T]
    return ((b - a).conj() * (c - a)).imag / 2


def test_the_triangles_cover_the_flow_once(ramp):
    areas = signed_area(ramp.triangulation())
    assert areas.min() > 0
    assert areas.sum() == pytest.approx(400)


def test_mistakes_are_named(ramp):
    assert np.isnan(ramp.sample([[0, 0], [0, 11]], "p", allow_outside=True)["p"]).tolist() == [0, 1]
    for call, words in [
        (lambda: ramp["presure"], "did you mean 'pressure'"),
        (lambda: ramp["u**2"], "pow"),
        (lambda: ramp.sample([0, 11]), "outside"),
        (lambda: ramp.sample([0, 1, 2]), "2 coordinates"),
        (lambda: ramp.wall("wing"), "wing"),
        (lambda: ramp.triangulation(0), "divisions"),
        (lambda: ramp.triangulation(plane=("x", 0)), "three dimensions"),
        (lambda: squall.read("mesh.msh", "none.pyfrs"), "none.pyfrs"),
    ]:
        with pytest.raises(squall.BadInputError, match=words):
            call()


def test_wall_data_are_those_of_the_command(cpu_case):
    channel(cpu_case).set(WRITER, dt_out=1, basename="flow-{n}")
    last = cpu_case.run()[-1].path
    cpu_case.output("export", "boundary", "mesh.msh", last, "wall.csv", "edge")
    expected = cpu_case.table("wall.csv")
    run = squall.Case("mesh.msh", restart=last, backend="cpu")
    flows = squall.read("mesh.msh", last), run.solution()
    last.unlink()
    run.set_solution(u=1)
    for flow in flows:
        wall = flow.wall("edge")
        assert list(wall) == ["x", "y", "p", "cp", "tau", "cf"]
        for name, values in wall.items():
            np.testing.assert_allclose(values, expected[name], rtol=1e-12)


def test_skin_friction_beside_a_mass_flow_boundary(case):
    """The outlet's pressure has moved, and enters the gradient in the corners."""
    mesh = meshgen.box(7, "quad")
    for name, side in ("edge", "1_l"), ("lid", "1_r"), ("inlet", "0_l"), ("outlet", "0_r"):
        mesh.lines[name] = mesh.lines.pop(f"periodic_{side}")
    channel(case).use(mesh)
    stream = dict(case.ini["soln-ics"])
    case.set("soln-bcs-lid", type="slp-adia-wall")
    case.set("soln-bcs-inlet", type="char-riem-inv", **stream)
    search = {"mass_flow_rate": 4, "alpha": 0.8, "eta": 0.3, "nsteps": 4}
    case.set("soln-bcs-outlet", type="char-riem-inv-mass-flow", **stream, **search)
    for name, has_gradients in ("with", True), ("without", False):
        case.set(f"{WRITER}-{name}", basedir=".", dt_out=1, basename=name + "-{n}")
        case.set(f"{WRITER}-{name}", write_gradients=has_gradients)
    run = opened(case)
    run.advance_to()
    expected = squall.read("mesh.msh", "with-1.pyfrs").wall("edge")["tau"]
    for flow in run.solution(), squall.read("mesh.msh", "without-1.pyfrs"):
        np.testing.assert_allclose(flow.wall("edge")["tau"], expected, rtol=1e-10)


def test_a_solution_of_pyfr():
    flow = squall.read(DATA / "pyfr-3.1.pyfrm", DATA / "pyfr-3.1-end.pyfrs")
    with h5py.File(DATA / "pyfr-3.1-end.pyfrs") as file:
        energies = [data[:, 3].ravel() for data in file["soln"].values() if data.ndim == 3]
    np.testing.assert_allclose(flow["E"], np.concatenate(energies), rtol=1e-14)
    assert float(flow.stats[CLOCK]["tcurr"]) == flow.time


def test_an_average_over_a_region(cpu_case):
    cpu_case.ini["soln-ics"] = {"rho": 1, "u": 0.5, "v": 0, "p": 2}
    times = {"nsteps": 1, "tstart": 0, "dt_out": 0.1, "basedir": ".", "basename": "mean"}
    cpu_case.set("soln-plugin-tavg", avg_u="u", avg_uu="u*u", region="box((1, 1), (9, 9))", **times)
    cpu_case.run()
    mean = squall.read("mesh.msh", "mean.pyfrs")
    assert mean.sample([5, 5]) == pytest.approx({"avg-u": 0.5, "avg-uu": 0.25})
    np.testing.assert_allclose(mean["avg_uu - avg_u*avg_u"], 0, atol=1e-7)
    with pytest.raises(squall.BadInputError, match="outside"):
        mean.sample([-8, -8])
    corners = mean.triangulation()
    assert mean.sample(np.c_[corners.x, corners.y])["avg-u"] == pytest.approx(0.5)


def test_three_dimensions(cpu_case):
    solids.channel(cpu_case, mesh_order=1, order=2)
    cpu_case.ini["soln-ics"] = {"rho": 1, "u": "0.1*z", "v": 0, "w": 0.5, "p": "2 + 0.1*y"}
    times = {"nsteps": 1, "tstart": 0, "dt_out": 0.01, "basedir": ".", "basename": "mean"}
    cpu_case.set("soln-plugin-tavg", avg_u="u", avg_load="p", **times)
    flow = squall.read("mesh.msh", cpu_case.run()[0].path)
    np.testing.assert_allclose(flow["vorticity_y"], 0.1)
    assert flow.sample([1, 2, 3]) == pytest.approx({"rho": 1, "u": 0.3, "v": 0, "w": 0.5, "p": 2.2})
    assert flow.integrate("p") == pytest.approx(2 * (2 * np.pi) ** 3)
    wall = flow.wall("y1")
    np.testing.assert_allclose([wall["y"], 10 * (wall["p"] - 2)], np.pi)
    assert list(wall) == ["x", "y", "z", "p", "tau_x", "tau_y", "tau_z"]
    assert wall["tau_z"].min() > 0
    assert squall.read("mesh.msh", "mean.pyfrs").wall("y1")["p"] == pytest.approx(wall["p"], 0.02)
    mesh = flow.triangulation(plane=("x", 0.4))
    assert signed_area(mesh).sum() == pytest.approx((2 * np.pi) ** 2)
    np.testing.assert_allclose(mesh["p + u"], 2 + 0.1 * mesh["y"] + 0.1 * mesh.y)
