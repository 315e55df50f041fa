"""Three dimensions: the commands and the plugins."""

import json

import h5py
import numpy as np
import pytest

import meshgen
from harness import CLOCK, DATA, MPIEXEC, WRITER, assert_error
from solids import STREAM, channel, load, positions


def test_a_restart_from_a_partitioned_mesh_has_the_same_bits(cpu_case):
    channel(cpu_case, order=2).set(WRITER, dt_out=0.004)
    _, middle, *_, last = cpu_case.run()
    cpu_case.output("import", "mesh.msh", "mesh.pyfrm")
    cpu_case.output("partition", "add", "mesh.pyfrm", 2)
    last.path.unlink()
    cpu_case.output("restart", "-b", "cpu", "mesh.pyfrm", middle.path, ranks=2)
    np.testing.assert_array_equal(cpu_case.solutions()[-1].states(), last.states())
    with h5py.File(last.path) as file:
        assert file["soln/p2-hex"].shape == (27, 5, 27)


@pytest.mark.parametrize("version", [22, 41])
def test_periodic_surfaces_need_no_pairs_of_nodes(cpu_case, version):
    load(cpu_case, meshgen.cube(2, walls="y"), order=2)
    for name in "y0", "y1", "wall":
        cpu_case.set(f"soln-bcs-{name}", type="slp-adia-wall")
    cpu_case.set("solver-interfaces", ldg_beta=0)
    expected = np.sort(cpu_case.run()[-1].states())
    for name in "y0", "y1":
        cpu_case.ini.remove_section(f"soln-bcs-{name}")
    cpu_case.output("run", "--overwrite", DATA / f"unpaired-{version}.msh", cpu_case.save())
    np.testing.assert_allclose(np.sort(cpu_case.solutions()[-1].states()), expected, atol=1e-10)


def test_boundaries_are_exported_as_quadrilaterals(cpu_case):
    last = channel(cpu_case, order=2).run()[-1]
    for names, cells in ([], 18), (["z0"], 9):
        cpu_case.output("export", "boundary", "mesh.msh", last.path, "wall.vtu", *names)
        counts = f'NumberOfPoints="{9 * cells}" NumberOfCells="{cells}"'
        assert counts.encode() in (cpu_case.folder / "wall.vtu").read_bytes()
    refused = cpu_case.command("export", "boundary", "mesh.msh", last.path, "wall.csv")
    assert_error(refused, 2, "must end in .vtu")


def test_a_slice_shows_its_own_plane(cpu_case):
    flow = STREAM | {"rho": "2 + 0.2*y"}
    first = load(cpu_case, meshgen.cube(4, shuffle=True), flow, order=1).run()[0]

    def draw(plane, *flags):
        return cpu_case.command("plot", "mesh.msh", first.path, "a.png", "--slice", plane, *flags)

    def size(plane):
        assert draw(plane, "--range", 1, 3).returncode == 0
        return (cpu_case.folder / "a.png").stat().st_size

    assert size("y=0") < size("x=0")  # One colour packs better than a ramp.
    assert_error(draw("y=4"), 2, "no finite value")
    assert_error(draw("r=1"), 2, "expected a plane")


def test_what_stays_in_two_dimensions_is_refused(cpu_case):
    channel(cpu_case).set(CLOCK, controller="steady")
    assert_error(cpu_case.launch(), 2, "steady", "local-cfl")


def test_a_polynomial_is_carried_onto_another_mesh(cpu_case):
    flow = STREAM | {"rho": "2 + 0.01*x*y - 0.02*z*z + 0.05*x"}
    load(cpu_case, meshgen.cube(3, shuffle=True), flow, order=2)
    cpu_case.set(CLOCK, dt=1e-12, tend=1e-12)
    cpu_case.run()[0].path.rename(cpu_case.folder / "old.h5")
    (cpu_case.folder / "mesh.msh").rename(cpu_case.folder / "old.msh")
    cpu_case.use(meshgen.cube(4, 2, 0.3, shuffle=True))
    expected = cpu_case.run()[-1].states()
    cpu_case.clear()
    words = ["-b", "cpu", "mesh.msh", "old.h5", "case.ini", "--from-mesh", "old.msh"]
    cpu_case.output("restart", *words, ranks=2)
    np.testing.assert_allclose(cpu_case.solutions()[-1].states(), expected, rtol=0, atol=1e-9)


def test_an_average_over_a_region(case):
    mesh = meshgen.cube(4, shuffle=True)
    load(case, mesh, STREAM | {"w": "0.01*z"}, order=2).set(CLOCK, dt=1e-8, tend=4e-8)
    times = {"nsteps": 1, "tstart": 0, "dt_out": 4e-8, "basedir": ".", "basename": "mean"}
    keys = {"avg_w": "w", "avg_slope": "grad_w_z", "region": "sphere((0, 0, 0), 0.5)"}
    case.set("soln-plugin-tavg", **times, **keys)
    heights = positions(mesh, case.run(ranks=2)[0])[2].reshape(64, 27)
    with h5py.File(case.folder / "mean.pyfrs") as file:
        elements, means = file["tavg/p2-hex-idxs"][()], file["tavg/p2-hex"][()]
    assert len(elements) == 8
    np.testing.assert_allclose(means[:, 0], 0.01 * heights[elements], atol=1e-7)
    np.testing.assert_allclose(means[:, 1], 0.01, atol=1e-7)


def test_stats_and_scale_count_five_variables(cpu_case):
    first, last = channel(cpu_case, order=2).run()
    size = 27 * 27 * 5
    row = json.loads(cpu_case.output("stats", "--json", first.path, last.path))["rows"][-1]
    rate = float(last.performance["recent-gdof-per-s"])
    assert row["gdof-per-s"] == pytest.approx(rate, rel=1e-3)
    assert rate == pytest.approx(1e-9 * size * 20 / row["stepping-time"], rel=1e-3)
    options = ["--ranks", "1,2", "--seconds", 0.05, "--json", "--launcher", f"{MPIEXEC} -n {{n}}"]
    study = json.loads(cpu_case.output("scale", "-b", "cpu", "mesh.msh", "case.ini", *options))
    assert [row["gdof-per-s"] * row["ms-per-step"] for row in study["rows"]] == pytest.approx(
        [4e-6 * size] * 2
    )


@pytest.mark.parametrize(("shift", "overlaps"), [(0.3, True), (4, False), (-3.2, False)])
def test_one_small_body_inside_the_mesh_is_found(cpu_case, shift, overlaps):
    fluid, body = meshgen.cube(12), meshgen.cube(1, walls="xyz")
    first = len(fluid.points)
    fluid.points = np.vstack([fluid.points, 0.01 * body.points + shift])
    fluid.hexahedra = np.insert(fluid.hexahedra, 7, body.hexahedra + first, axis=0)
    fluid.sides["body"] = np.vstack(list(body.sides.values())) + first
    cpu_case.use(fluid)
    result = cpu_case.command("check", "mesh.msh")
    if overlaps:
        assert_error(result, 2, "pieces that overlap")
    else:
        assert result.returncode == 0, result.stderr
