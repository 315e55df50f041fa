"""squall sample, and fields that are expressions."""

import csv

import numpy as np
import pytest

import meshgen
from harness import CLOCK, WRITER, assert_error


@pytest.fixture
def ramp(cpu_case):
    cpu_case.use(meshgen.box(4, "mixed"))
    cpu_case.ini["soln-ics"] = {"rho": 2, "u": "0.1*y", "v": 0, "p": "3 + 0.1*x"}
    cpu_case.set(CLOCK, tend=0)
    cpu_case.set(WRITER, basename="ramp")
    cpu_case.run()
    return cpu_case


def sample(case, *words, points=None, command=("sample",)):
    if points is not None:
        (case.folder / "points.csv").write_bytes(points)
        words = (*words, "-p", "points.csv")
    return case.command(*command, "mesh.msh", "ramp.pyfrs", *words)


def table(result, delimiter=","):
    assert result.returncode == 0, result.stderr
    header, *rows = csv.reader(result.stdout.splitlines(), delimiter=delimiter)
    return header, np.array(rows, float)


@pytest.mark.quick
def test_a_line_leaves_out_what_is_outside(ramp):
    result = sample(ramp, "--line", -12, 0, 8, 5, "-n", 5, "-f", "p", "-f", "pow(u, 2)")
    header, rows = table(result)
    x, y = np.linspace((-12, 0), (8, 5), 5)[1:].T
    assert header == ["x", "y", "p", "pow(u, 2)"]
    np.testing.assert_allclose(rows.T, [x, y, 3 + 0.1 * x, 0.01 * y * y])
    assert "leaves out 1 point" in result.stderr
    assert_error(sample(ramp, "--line", "0,0,0,1,1,1"), 2, "4 numbers")


@pytest.mark.parametrize(
    "points",
    [
        b"1,2\n-3.5,4e0",
        b"x,y\r\n\r\n1, 2\r\n-3.5 ,4\r\n\r\n",
        b"\xef\xbb\xbf  1 \t2\n-3.5   +4.\n",
        b'"Y","X"\n"2","1"\n4,-3.5\n',
        b"pos_y (m)\tpos_x (m)\n2\t1\n4\t-3.5\n",
        b"# x y\n1 2\n-3.5 4\n",
        b"Points:0,Points:1\n1,2\n-3.5,4\n",
    ],
)
def test_files_of_points_as_people_save_them(ramp, points):
    header, rows = table(sample(ramp, points=points))
    assert header == ["x", "y", "rho", "u", "v", "p"]
    np.testing.assert_allclose(rows, [[1, 2, 2, 0.2, 0, 3.1], [-3.5, 4, 2, 0.4, 0, 2.65]])


@pytest.mark.parametrize(
    ("points", "words"),
    [
        (b"1,2\n1,5;2,5\n", "points.csv:2: expected 2 coordinates"),
        (b"1,5 2,5\n", "points.csv:1: expected 2 coordinates"),
        (b"x,y\n1,2\nx,y\n", "points.csv:3: 'x' is not"),
        (b"1,O\n", "points.csv:1: 'O' is not"),
        (b"nan,nan\n1,2\n", "points.csv:1: 'nan' is not"),
        (b"# 1 2\n", "only a header"),
        (b"x,z\n1,2\n", "each coordinate once"),
        (b"r,theta\n1,2\n", "each coordinate once"),
        (b"x,y\n\n", "holds no points"),
        (b"1,2\n1,20\n", "(1, 20) is outside"),
    ],
)
def test_anything_else_is_refused(ramp, points, words):
    assert_error(sample(ramp, points=points), 2, words)


def test_pyfrs_spelling(ramp):
    given = {"points": b"a title\n1,2\n", "command": ("sampler", "sample")}
    header, rows = table(sample(ramp, "--skip", 1, **given), "\t")
    assert header == ["x", "y", "rho", "rhou", "rhov", "E"]
    np.testing.assert_allclose(rows, [[1, 2, 2, 0.4, 0, 7.79]])
    header, _ = table(sample(ramp, "--skip", 1, "-f", "primitive", "-s", ";", **given), ";")
    assert header[-1] == "p"


def test_an_export_takes_expressions(ramp):
    fields = ["-f", "temperature", "-f", "rho*u", "-p", "double"]
    ramp.output("export", "mesh.msh", "ramp.pyfrs", "a.vtu", *fields)
    text = (ramp.folder / "a.vtu").read_bytes()
    assert b'Name="temperature"' in text and b'Name="rho*u"' in text
    assert_error(ramp.command("export", "mesh.msh", "ramp.pyfrs", "a.vtu", "-f", "cp"), 2, "stream")


def test_the_frames_of_a_series_share_their_colours(cpu_case):
    cpu_case.ini["soln-ics"] = {"rho": 1, "u": 0, "v": 0, "p": 1}
    cpu_case.set(WRITER, dt_out=0.1)
    first, last = (solution.path for solution in cpu_case.run())
    options = ["-f", "1 + 10*t + x/10", "--window", 0, 10, 0, 10, "--size", 100]
    cpu_case.output("plot", "mesh.msh", last, first, "a.png", *options)
    for frame, solution in enumerate((first, last)):
        cpu_case.output("plot", "mesh.msh", solution, "own.png", *options)
        cpu_case.output("plot", "mesh.msh", solution, "b.png", *options, "--range", 1.005, 2.995)
        drawn, own, shared = (
            (cpu_case.folder / name).stat().st_size
            for name in (f"a-000{frame}.png", "own.png", "b.png")
        )
        assert abs(drawn - shared) < 0.3 * abs(drawn - own)
