"""squall export and squall plot, as VTK's own readers see their files."""

import os
import xml.etree.ElementTree as ElementTree

import numpy as np
import pytest
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkCommonCore import reference
from vtkmodules.vtkIOImage import vtkPNGReader
from vtkmodules.vtkIOXML import vtkXMLPUnstructuredGridReader, vtkXMLUnstructuredGridReader

import meshgen
import solids
from harness import CLOCK, ROOT, WRITER, assert_error

START = "vortex-0.00.pyfrs"


@pytest.fixture
def linear(cpu_case):
    """A flow that a curved mesh holds exactly at order 3."""
    cpu_case.use(meshgen.box(5, "mixed", 2, periodic=False))
    cpu_case.set("soln-ics", rho="2 + x/10", u="y/20", v="x/5", p="3 + y/10")
    cpu_case.set("soln-bcs-edge", type="char-riem-inv", rho=2, u=0.6, v=0.8, p=3)
    cpu_case.set(CLOCK, tend=0.02)
    cpu_case.set(WRITER, dt_out=0.01)
    cpu_case.run()
    return cpu_case


def read_grid(path):
    is_pieces = path.suffix == ".pvtu"
    reader = vtkXMLPUnstructuredGridReader() if is_pieces else vtkXMLUnstructuredGridReader()
    reader.SetFileName(str(path))
    reader.Update()
    return reader.GetOutput()


def arrays(data):
    count = data.GetNumberOfArrays()
    return {data.GetArrayName(i): vtk_to_numpy(data.GetArray(i)) for i in range(count)}


def export(case, name, *options, solution=START):
    case.output("export", "mesh.msh", solution, name, *options)
    return read_grid(case.folder / name)


@pytest.mark.quick
def test_fields_of_a_volume(linear):
    grid = export(linear, "a.vtu", "-p", "double")
    x, y, z = vtk_to_numpy(grid.GetPoints().GetData()).T
    sound = np.sqrt(1.4 * (3 + y / 10) / (2 + x / 10))
    expected = {
        "Density": 2 + x / 10,
        "Velocity": np.column_stack([y / 20, x / 5, z]),
        "Pressure": 3 + y / 10,
        "Mach": np.hypot(y / 20, x / 5) / sound,
        "Vorticity": np.full_like(x, 0.15),
    }
    found = arrays(grid.GetPointData())
    assert list(found) == list(expected)
    for name, values in expected.items():
        assert np.abs(found[name] - values).max() < 1e-12
    assert list(arrays(grid.GetCellData())) == ["Curved", "Partition"]


@pytest.mark.parametrize("order", [2, 3, 6, 7])
def test_high_order_cells_keep_their_shape(linear, order):
    """Points in a wrong order would fold a cell."""

    def inner_points(grid):
        for i in range(grid.GetNumberOfCells()):
            cell, position = grid.GetCell(i), [0.0] * 3
            weights = [0.0] * cell.GetNumberOfPoints()
            cell.EvaluateLocation(reference(0), [0.21, 0.37, 0], position, weights)
            yield position

    grid = export(linear, "a.vtu", "-p", "double", "--eopt", f"order:{order}")
    assert set(vtk_to_numpy(grid.GetCellTypesArray())) == {69, 70}
    xi, eta = 0.21, 0.37
    expected = []
    for corners in (4, 3):
        z = linear.mesh.positions.ravel()[linear.mesh.cells[corners]]
        i, j = np.transpose(meshgen.gmsh_lattice(corners, 2)) / 2
        powers = [(a, b) for a in range(3) for b in range(3 if corners == 4 else 3 - a)]
        weights = np.linalg.solve(
            [i**a * j**b for a, b in powers], [xi**a * eta**b for a, b in powers]
        )
        expected.extend(z @ weights)
    assert np.abs(np.array(list(inner_points(grid))) @ [1, 1j, 0] - expected).max() < 1e-11


def test_subdivided_cells_tile_the_domain(linear):
    grid = export(linear, "a.pvtu", "--eopt", "divisor:3", "-f", "mach", "-f", "density")
    assert list(arrays(grid.GetPointData())) == ["Mach", "Density"]
    areas = []
    for i in range(grid.GetNumberOfCells()):
        z = vtk_to_numpy(grid.GetCell(i).GetPoints().GetData()) @ [1, 1j, 0]
        areas.append((z.conj() * np.roll(z, -1)).imag.sum() / 2)
    assert len(areas) == 9 * sum(map(len, linear.mesh.cells.values()))
    assert min(areas) > 0
    assert sum(areas) == pytest.approx(400)


@pytest.mark.parametrize(
    ("options", "point_type", "field_type"),
    [([], "f8", "f4"), (["-p", "single"], "f4", "f4"), (["-p", "double"], "f8", "f8")],
)
def test_points_are_double_unless_asked_otherwise(linear, options, point_type, field_type):
    grid = export(linear, "a.vtu", *options)
    assert vtk_to_numpy(grid.GetPoints().GetData()).dtype == point_type
    assert arrays(grid.GetPointData())["Density"].dtype == field_type


def test_faint_sound_is_not_rounded_away(linear):
    linear.set("soln-ics", p="1e5 + y/1000")
    linear.set(CLOCK, dt=1e-5, tend=0)
    linear.run()
    grid = export(linear, "a.vtu")
    y = vtk_to_numpy(grid.GetPoints().GetData())[:, 1]
    assert arrays(grid.GetPointData())["Pressure"] - 1e5 == pytest.approx(y / 1000, abs=1e-8)


def test_names_of_any_bytes_give_files_that_open(linear):
    linear.output("export", "mesh.msh", START, os.fsdecode(b"caf\xe9\x01.pvtu"))
    (index,) = linear.folder.glob("*.pvtu")
    assert ElementTree.parse(index).getroot().get("version") == "1.0"
    assert read_grid(index.rename(index.with_name("a.pvtu"))).GetNumberOfCells() > 0
    assert (linear.folder / "caf\u00e9 _p0.vtu").exists()


def test_a_series_is_in_order_of_time(linear):
    files = [s.path for s in reversed(linear.solutions())]
    linear.output("export", "volume", "mesh.msh", *files, "a&<b.pvd")
    entries = [e.attrib for e in ElementTree.parse(linear.folder / "a&<b.pvd").iter("DataSet")]
    assert [float(entry["timestep"]) for entry in entries] == [0, 0.01, 0.02]
    last = read_grid(linear.folder / entries[-1]["file"])
    assert arrays(last.GetFieldData())["TimeValue"] == 0.02


def test_a_batch_as_pyfr_takes_it(linear):
    (linear.folder / "list").write_text(f"{START} 'a b.vtu'\r\n\nvortex-0.01.pyfrs c.vtu")
    linear.output("export", "volume", "-b", "list", "mesh.msh", "-", "-")
    assert sorted(path.name for path in linear.folder.glob("*.vtu")) == ["a b.vtu", "c.vtu"]


def test_averages_of_a_region_on_two_ranks(linear):
    region = "box((-10, -10), (10, -5))"
    linear.set(
        "soln-plugin-tavg", nsteps=1, dt_out=0.01, basename="mean-{n}", avg_x="x", region=region
    )
    linear.run(ranks=2)
    grid = export(linear, "a.vtu", solution="mean-0.pyfrs")
    x, y, _ = vtk_to_numpy(grid.GetPoints().GetData()).T
    assert y.max() < 0
    assert np.abs(arrays(grid.GetPointData())["avg-x"] - x).max() < 1e-4
    assert set(arrays(export(linear, "b.vtu").GetCellData())["Partition"]) == {0, 1}


@pytest.mark.quick
def test_a_boundary_is_followed_round(linear):
    linear.output("export", "boundary", "mesh.msh", START, "edge.csv", "Edge")
    table = linear.table("edge.csv")
    assert list(table) == ["x", "y", "p", "cp"]
    assert table["cp"] == pytest.approx(table["y"] / 10, abs=1e-12)
    z = table["x"] + 1j * table["y"]
    assert (z.conj() * np.roll(z, -1)).imag.sum() / 2 == pytest.approx(400)
    assert np.abs(np.diff(z)).max() == pytest.approx(4 / 3)

    linear.output(
        "export", "boundary", "mesh.msh", START, "edge.csv", "edge", "--free-stream", "1,2,0,1"
    )
    assert linear.table("edge.csv")["cp"] == pytest.approx((table["p"] - 1) / 2)


def test_cp_ignores_the_section_of_an_absent_boundary(linear):
    linear.set("soln-bcs-earlier", type="char-riem-inv", rho=1, u=1, v=0, p=1)
    linear.run()
    assert "[soln-bcs-edge]" in linear.output(
        "export", "boundary", "mesh.msh", START, "a.csv", "edge"
    )
    table = linear.table("a.csv")
    assert table["cp"] == pytest.approx(table["y"] / 10, abs=1e-12)


def faces_of(case, solution, *options):
    case.output("export", "boundary", "mesh.msh", solution.path, "wall.vtu", *options)
    return arrays(read_grid(case.folder / "wall.vtu").GetPointData())


def test_the_loads_on_the_faces_of_hexahedra(cpu_case):
    """The wall at rest has a linear profile over it, and the lid moves with the fluid."""
    shear = {"rho": 1, "u": "0.1*(y + pi)", "v": 0, "w": "-0.05*(y + pi)", "p": 2}
    solids.load(cpu_case, meshgen.cube(5, 1, 0.3, "y", shuffle=True), shear, order=3)
    cpu_case.set("soln-bcs-y0", type="no-slp-isot-wall", cpTw=7)
    cpu_case.set("soln-bcs-y1", type="no-slp-isot-wall", cpTw=7, u="0.2*pi", w="-0.1*pi")
    first = cpu_case.run()[0]
    for name, sign in ("y0", 1), ("y1", -1):
        wall = faces_of(cpu_case, first, name, "--free-stream", "1,2,0,-2,1")
        np.testing.assert_allclose(wall["tau"] - sign * np.array([1e-3, 0, -5e-4]), 0, atol=1e-9)
        np.testing.assert_allclose(wall["cf"], wall["tau"] / 4, atol=1e-10)
        np.testing.assert_allclose(wall["cp"], 0.25, rtol=1e-6)
    assert "cf" not in faces_of(cpu_case, first)
    words = "mesh.msh", first.path, "wall.vtu", "--free-stream", 1, 2, 0, 0, 1
    assert_error(cpu_case.command("export", "boundary", *words), 2, "RHO,U,V,W,P")
    assert_error(cpu_case.command("export", "boundary", *words[:4], "1,2,0,0,-1"), 2, "pressure")


def test_skin_friction_on_hexahedra_needs_no_stored_gradients(cpu_case):
    solids.channel(cpu_case, order=2).use(meshgen.cube(6, 2, 0.3, "yz", shuffle=True))
    stresses = []
    for has_gradients in (True, False):
        cpu_case.set(WRITER, write_gradients=has_gradients)
        stresses.append(faces_of(cpu_case, cpu_case.run()[-1])["tau"])
    assert np.abs(stresses[0]).max() > 0.01
    np.testing.assert_allclose(stresses[1], stresses[0], atol=1e-9)


def test_the_mean_pressure_along_a_boundary(linear):
    plugin = {"nsteps": 1, "dt_out": 0.01, "avg_p": "2*p"}
    linear.set("soln-plugin-tavg", basename="mean-{n}", avg_load="p", **plugin)
    linear.set("soln-plugin-tavg-other", basename="other-{n}", **plugin)
    linear.set("soln-ics", rho=2, u=0.6, v=0.8, p=3)
    linear.run()
    words = ["mean-0.pyfrs", "a.csv", "edge", "--free-stream", "1,2,0,1"]
    linear.output("export", "boundary", "mesh.msh", *words)
    assert linear.table("a.csv")["cp"] == pytest.approx(1, abs=1e-6)
    result = linear.command("export", "boundary", "mesh.msh", "other-0.pyfrs", "b.csv", "edge")
    assert_error(result, 2, "avg-p = p")


def test_the_wall_pressure_adds_up_to_the_lift(cpu_case):
    mesh = ROOT / "meshes" / "naca0012-wide.msh"
    cpu_case.load("naca0012-steady")
    cpu_case.set(CLOCK, tend=2, residual_drop="none")
    last = cpu_case.run(mesh=mesh)[-1]
    cpu_case.output("export", "boundary", "-d", 16, mesh, last.path, "wall.csv")
    wall = cpu_case.table("wall.csv")
    assert wall["x"][0] == pytest.approx(1)
    force = (wall["cp"][1:] + wall["cp"][:-1]) / 2 @ np.diff(wall["x"] + 1j * wall["y"]) * -1j
    lift = (force * np.exp(-1j * np.radians(1.25))).imag
    assert lift == pytest.approx(cpu_case.table("steady-forces.csv")["cl"][-1], rel=2e-3)


def plot(case, *options):
    """The pixels inside the frame, from the top."""
    case.output("plot", "mesh.msh", START, "a.png", "--size", 200, *options)
    reader = vtkPNGReader()
    reader.SetFileName(str(case.folder / "a.png"))
    reader.Update()
    width, height, _ = reader.GetOutput().GetDimensions()
    pixels = vtk_to_numpy(reader.GetOutput().GetPointData().GetScalars())
    pixels = pixels.reshape(height, width, 3)[::-1].astype(int)
    is_black = (pixels == 0).all(axis=2)
    top, bottom = np.flatnonzero(is_black.sum(axis=1) > 200)[[0, -1]]
    left = np.flatnonzero(is_black[top:bottom].all(axis=0))[0]
    return pixels[top + 1 : bottom, left + 1 : left + 201]


@pytest.mark.quick
def test_a_picture_shows_the_field_without_gaps(linear):
    density = plot(linear)
    assert density.shape == (200, 200, 3)
    assert np.abs(density - density[0]).max() <= 2
    assert density[0, [0, -1]].tolist() == [[68, 1, 84], [253, 231, 37]]
    assert np.abs(plot(linear, "-f", "p") - np.rot90(density)).max() <= 2
    corner = plot(linear, "--window", 0, 10, -10, 0, "--range", "1,3")
    assert np.abs(corner[0, ::2] - density[0, 100:]).max() <= 4


def test_a_picture_does_not_depend_on_the_units(linear):
    usual = plot(linear)
    linear.set("soln-ics", rho="1e-20*(2 + x/10)", p=1e-20)
    linear.set("soln-bcs-edge", rho=1e-20, p=1e-20)
    linear.set(CLOCK, tend=0)
    linear.run()
    assert np.abs(plot(linear) - usual).max() <= 1


def test_numbers_need_no_leading_zero(linear):
    full = plot(linear, "--window", "-0.5", "0.5", "-0.5", "0.5")
    assert np.array_equal(plot(linear, "--window", "-.5", ".5", "-.5", ".5"), full)
    assert np.array_equal(plot(linear, "--window", "-.5,.5,-.5,.5"), full)


def test_a_picture_with_lines(linear):
    linear.run(ranks=2)
    plain = plot(linear)
    mesh, borders = (
        (plot(linear, flag) != plain).any(axis=2).mean() for flag in ("--mesh", "--partitions")
    )
    assert 0.005 < borders < mesh < 0.3


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        (f"export mesh.msh {START}", 2, "export --help"),
        (f"export mesh.msh {START} vortex-0.01.pyfrs", 2, "must end in .vtu"),
        (f"export {START} mesh.msh a.vtu", 2, "mesh.msh"),
        (f"export mesh.msh {START} a.vtu -f presure", 2, "did you mean 'pressure'"),
        (f"export mesh.msh {START} a.vtu --eopt divisor:0", 2, "from 1 to 32"),
        (f"export mesh.msh {START} a.vtu -k 2 -d 2", 2, "not both"),
        (f"export -p double volume mesh.msh {START} a.vtu", 2, "straight after 'export'"),
        (f"export mesh.msh {START} nowhere/a.vtu", 4, "cannot write"),
        (f"export {ROOT}/meshes/vortex.msh {START} a.vtu", 2, "another mesh"),
        (f"export boundary mesh.msh {START} a.csv", 2, "has no wall"),
        (f"export boundary mesh.msh {START} a.csv wing", 2, "it has edge"),
        (f"plot mesh.msh {START} a.jpg", 2, "must end in .png"),
        (f"plot mesh.msh {START} a.png --window 1 0 0 1", 2, "ascending"),
        (f"plot mesh.msh {START} a.png --window 50 60 0 1", 2, "lie between"),
        (f"plot mesh.msh {START} a.png --range 0 nan", 2, "finite"),
        ("plot mesh.msh none.pyfrs a.png", 2, "none.pyfrs"),
    ],
)
def test_mistakes(linear, arguments, code, words):
    before = {path: path.read_bytes() for path in linear.folder.iterdir()}
    assert_error(linear.command(*arguments.split()), code, words)
    assert {path: path.read_bytes() for path in linear.folder.iterdir()} == before
