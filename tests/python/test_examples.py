"""The shipped examples, and the package as a whole."""

import re

import matplotlib.image
import pytest

import meshgen
import squall
from harness import ROOT
from package import python
from squall._library import explain

EXAMPLES = ROOT / "examples" / "python"


def test_turning_the_cylinder_calms_its_lift(tmp_path):
    printed = python(EXAMPLES / "control.py", cwd=tmp_path)
    free, controlled = map(float, re.findall(r"by (\S+)", printed))
    assert free > 0.15
    assert controlled < 0.6 * free


def test_the_study_finds_the_design_order(tmp_path):
    for cells in (8, 16):
        meshgen.box(cells).write(tmp_path / f"{cells}.msh")
    printed = python(EXAMPLES / "convergence.py", "8.msh", "16.msh", cwd=tmp_path)
    assert float(printed.split()[-1]) == pytest.approx(4, abs=0.25)


def test_the_figure_shows_a_field(tmp_path):
    python(EXAMPLES / "figure.py", cwd=tmp_path)
    pixels = matplotlib.image.imread(tmp_path / "airfoil.png")
    assert (pixels[..., :3].std(axis=2) > 0.1).mean() > 0.2


def test_the_package_brings_the_command(tmp_path):
    assert squall.__version__ in python("-m", "squall", "--version", cwd=tmp_path)


def test_a_missing_library_is_named_with_its_package():
    missing = ImportError("libhdf5_serial.so.103: cannot open shared object file: No such file")
    assert re.search("libhdf5_serial.so.103.* libhdf5-dev", str(explain(missing)))
    other = ImportError("undefined symbol")
    assert explain(other) is other
