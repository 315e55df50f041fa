"""What the plugins measure, against fields whose answers are known."""

import ast
import sys

import h5py
import numpy as np
import pytest

import meshgen
from harness import CLOCK, ROOT, WRITER, parse_ini
from validate import buoyancy

LINEAR = {"rho": "2 + x/20", "u": 0, "v": 0, "p": "3 + x/10 - y/20"}
WIDE = ROOT / "meshes" / "naca0012-wide.msh"


def at_rest(case):
    """Fields that the polynomials hold exactly, at the start of a run with no steps."""
    case.use(meshgen.box(6, "mixed", 2, periodic=False))
    case.set("solver", order=4)
    case.set("soln-bcs-edge", type="slp-adia-wall")
    case.set("soln-ics", **LINEAR)
    case.set(CLOCK, tend=0)


@pytest.mark.quick
def test_forces_moments_and_coefficients(case):
    """The force on the box is its area times the pressure's gradient, and acts at its centre."""
    at_rest(case)
    reference = {"ref_rho": 2, "ref_u": 3, "ref_v": 4, "ref_length": 2}
    case.set("soln-plugin-fluidforce-EDGE", nsteps=1, file="f", morigin="(1, 2)", **reference)
    case.run(ranks=2)
    row = {name: column[0] for name, column in case.table("f.csv").items()}
    expected = {"t": 0, "px": 40, "py": -20, "mpz": 100, "cl": -0.88, "cd": 0.16, "cm": -1}
    assert list(row) == list(expected)
    assert row == pytest.approx(expected, abs=1e-11)


@pytest.mark.quick
def test_integrals_norms_and_regions(case):
    at_rest(case)
    keys = {"nsteps": 1, "quad_deg": 12, "int_m": "rho", 'int_"a,b"': "-x*p"}
    case.set("soln-plugin-integrate", file="sum", **keys)
    case.set("soln-plugin-integrate-2", file="l2", norm=2, **keys)
    region = "box((-10, -10), (10, 10)) - box((0, -11), (11, 11))"
    case.set("soln-plugin-integrate-left", file="left", norm="inf", region=region, **keys)
    case.run()
    sums = case.table("sum.csv")
    assert (sums["int-m"], sums['int-"a,b"']) == pytest.approx((800, -4000 / 3), rel=1e-12)
    assert case.table("l2.csv")["int-m"] == pytest.approx(np.sqrt(1600 + 100 / 3), rel=1e-12)
    assert 1.99 < case.table("left.csv")["int-m"] <= 2


@pytest.mark.quick
def test_samples_on_faces_corners_and_boundaries(case):
    at_rest(case)
    points = [(0, 0), (-10, -10), (10, 3.3), (0, 1), (0, 1), (-7.1, 2.6), (4.9, -8.8)]
    case.set("soln-plugin-sampler", nsteps=1, file="s", samp_pts=points)
    case.run(ranks=3)
    table = case.table("s.csv")
    x, y = np.transpose(points)
    assert np.array_equal([table["x"], table["y"]], [x, y])
    np.testing.assert_allclose(table["p"], 3 + x / 10 - y / 20, rtol=1e-13)


@pytest.mark.quick
def test_residual_of_a_known_source(case):
    case.set("soln-ics", rho=1, u=0, v=0, p=1)
    case.set("solver-source-terms", rho="-0.5*t")
    case.set(CLOCK, scheme="euler", dt=0.025)
    for norm in (1, 3, "inf"):
        case.set(f"soln-plugin-residual-{norm}", nsteps=2, file=f"r{norm}", norm=norm)
    points = case.run()[-1].states().shape[1]
    for norm in (1, 3, "inf"):
        table = case.table(f"r{norm}.csv")
        np.testing.assert_allclose(table["t"], [0.05, 0.1])
        np.testing.assert_allclose(table["rho"], table["t"] / 2 * points ** (1 / float(norm)))


def watch_everything(case):
    case.use(meshgen.box(6, "mixed", 2, periodic=False))
    case.set("soln-bcs-edge", type="slp-adia-wall")
    case.set("soln-ics", **LINEAR)
    case.set(CLOCK, dt=0.001, tend=0.3)
    case.set("soln-plugin-fluidforce-edge", nsteps=1, file="forces", morigin="(0, 1)")
    case.set("soln-plugin-sampler", nsteps=1, file="samples", samp_pts="[(1, 2), (-3, 0), (0, 0)]")
    case.set("soln-plugin-integrate", nsteps=7, file="integrals", int_e="rho*u*u*t")
    case.set("soln-plugin-residual", nsteps=100, file="residual")


def test_rows_have_the_same_bits_on_any_ranks_and_with_any_buffer(case):
    watch_everything(case)
    case.run()
    texts = {path: path.read_text() for path in case.folder.glob("*.csv")}
    assert sorted(text.count("\n") for text in texts.values()) == [4, 44, 302, 904]
    case.set("soln-plugin-sampler", flushsteps=7)
    case.run(ranks=3)
    assert {path: path.read_text() for path in texts} == texts


def test_hdf5_tables_hold_the_csv_rows(case):
    watch_everything(case)
    case.run()
    forces, samples = case.table("forces.csv"), case.table("samples.csv")
    for section, name in (("soln-plugin-fluidforce-edge", "f"), ("soln-plugin-sampler", "deep/s")):
        case.set(section, file="tables.h5", file_format="hdf5", file_dataset=name)
    case.run(ranks=2)
    case.run()
    with h5py.File(case.folder / "tables.h5") as file:
        assert file["f"].dims[1].label == "t,px,py,mpz"
        assert np.array_equal(file["f"][()].T, list(forces.values()))
        dataset = file["deep/s"]
        assert np.array_equal(dataset[:, :, 3].ravel(), samples["p"])
        assert np.array_equal(dataset.dims[0]["t"], forces["t"])
        assert np.array_equal(dataset.dims[1]["pts"], [(1, 2), (-3, 0), (0, 0)])

    case.set("soln-plugin-sampler", format="conservative")
    case.set(CLOCK, tend=0.31)
    case.output("restart", "-b", case.backend, "mesh.msh", case.solutions()[-1].path, case.save())
    with h5py.File(case.folder / "tables.h5") as file:
        assert (len(file["f"]), len(file["deep/s"])) == (311, 10)
    for number in (1, 2):
        with h5py.File(case.folder / f"squall-backup-{number}" / "tables.h5") as file:
            assert np.array_equal(file["deep/s"][:, :, 3].ravel(), samples["p"])


@pytest.mark.quick
@pytest.mark.parametrize(("mode", "start"), [("windowed", 0.6), ("continuous", 0.2)])
def test_time_average_of_a_density_that_grows_steadily(case, mode, start):
    case.set("soln-ics", rho=1, u=0, v=0, p=1)
    case.set("solver-source-terms", rho=1)
    case.set(CLOCK, dt=0.002, tend=1.1)
    keys = {"mode": mode, "std_mode": "all", "region": "box((0, 0), (9, 9))", "basedir": "mean"}
    times = {"nsteps": 1, "tstart": 0.2, "dt_out": 0.4, "basename": "m{n}"}
    case.set("soln-plugin-tavg", avg_r="rho", fun_avg_f="-3*r", **keys, **times)
    case.run(ranks=2)
    assert sorted(path.name for path in (case.folder / "mean").iterdir()) == [
        "m0.pyfrs",
        "m1.pyfrs",
    ]

    with h5py.File(case.folder / "mean" / "m1.pyfrs") as file:
        stats, data = parse_ini(file["stats"][()].decode()), file["tavg/p3-tri"][()]
        assert len(data) == len(file["tavg/p3-tri-idxs"])
    mean, deviation = 1 + (start + 1) / 2, (1 - start) / np.sqrt(12)
    assert data.dtype == np.float32
    assert stats["data"]["fields"] == "avg-r,fun-avg-f,std-r,std-fun-avg-f"
    assert (
        np.abs(data.swapaxes(1, 2) / [mean, -3 * mean, deviation, 3 * deviation] - 1).max() < 1e-4
    )
    assert ast.literal_eval(stats["tavg"]["range"])[0] == pytest.approx((start, 1))
    for key in ("max-std-fun-f", "avg-std-fun-f"):
        assert stats.getfloat("tavg", key) == pytest.approx(3 * deviation, rel=1e-4)


@pytest.mark.parametrize(
    ("keys", "count"),
    [
        ({"region": "Edge"}, 36),
        ({"region": "edge", "region_expand": 2}, 84),
        ({"region": "box((-11, -11), (11, 11),)", "region_type": "surface"}, 36),
        ({"region": "box((-3, -3), (3, 3))"}, 16),
        ({"region": "box((-3, -3), (3, 3))", "region_type": "surface"}, 12),
        ({"region": "sphere((0, 0), 0.1)", "region_expand": 1}, 12),
    ],
)
def test_writer_regions(case, keys, count):
    case.use(meshgen.box(10, periodic=False, shuffle=True))
    case.set("soln-bcs-edge", type="slp-adia-wall")
    case.set(f"{WRITER}-part", dt_out=1, basename="part{n}", basedir="part", **keys)
    case.run(ranks=3)
    (whole,) = (s for s in case.solutions() if s.time > 0 and s.path.parent.name != "part")
    with h5py.File(case.folder / "part" / "part1.pyfrs") as file:
        rows = file["soln/p3-quad-idxs"][()]
        assert len(rows) == count
        assert np.array_equal(file["soln/p3-quad"], whole.data["quad"][rows])


@pytest.mark.parametrize("mode", ["blocking", "non-blocking"])
def test_post_action_gets_its_words_unchanged(cpu_case, mode):
    script = (
        "import os, sys; print(os.path.exists(sys.argv[1]), sys.argv[1:], file=open('log', 'a'))"
    )
    command = f'{sys.executable} -c "{script}" {{soln}} {{mesh}} t={{t:.1f}} >x'
    cpu_case.set(WRITER, basename="a b;`{n}`", post_action=command, post_action_mode=mode)
    cpu_case.run(ranks=2)
    assert (cpu_case.folder / "log").read_text().splitlines() == [
        f"True ['./a b;`{n}`.pyfrs', 'mesh.msh', 't=0.{n}', '>x']" for n in (0, 1)
    ]


@pytest.mark.parametrize(("mode", "code"), [("blocking", 4), ("non-blocking", 0)])
def test_a_post_action_that_fails(cpu_case, mode, code):
    cpu_case.set(WRITER, post_action="test {t} = 0.0", post_action_mode=mode)
    cpu_case.set("soln-plugin-dtstats", file="steps")
    result = cpu_case.launch(ranks=2)
    assert result.returncode == code
    assert "test, exited with status 1" in result.stderr
    assert cpu_case.table("steps.csv")["dt"].sum() == pytest.approx(0.1)


def test_a_small_deviation_beside_a_large_mean(cpu_case):
    keys = {"nsteps": 1, "dt_out": 0.1, "basename": "m"}
    cpu_case.set(CLOCK, dt=0.001)
    cpu_case.set("soln-plugin-tavg", avg_a="1e5 + 1e-4*t", avg_b="sqrt(x)", **keys)
    cpu_case.run()
    assert "avg-b is not finite" in cpu_case.result.stderr
    with h5py.File(cpu_case.folder / "m.pyfrs") as file:
        stats = parse_ini(file["stats"][()].decode())
    assert stats.getfloat("tavg", "max-std-a") == pytest.approx(1e-5 / np.sqrt(12), rel=1e-3)


def test_shipped_buoyancy_gives_archimedes_force(case):
    case.load("buoyancy")
    case.set(CLOCK, tend=0.005)
    case.run(mesh=WIDE)
    forces = case.table("buoyancy.csv")
    assert forces["t"][-1] > 0
    assert {name: forces[name][-1] for name in buoyancy()} == pytest.approx(buoyancy(), rel=1e-4)


@pytest.mark.parametrize(("name", "steps"), [("steady", 2), ("transonic", 100)])
def test_shipped_steady_airfoils_start_to_lift(case, name, steps):
    case.load(f"naca0012-{name}")
    case.set(CLOCK, tend=steps, residual_drop="none")
    case.run(mesh=WIDE)
    assert case.table(f"{name}-forces.csv")["cl"][-1] > 0.02


def test_shipped_bump_makes_little_entropy(case):
    case.load("bump")
    case.set(CLOCK, tend=500, residual_drop="none")
    case.run(mesh=ROOT / "meshes" / "bump.msh")
    assert 0 < case.table("bump-error.csv")["int-entropy"][-1] < 1e-3
