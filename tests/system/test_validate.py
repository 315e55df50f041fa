"""The verdict of tools/validate.py, on a mock of Squall that writes chosen forces."""

import math
import subprocess
import sys

import pytest

from harness import ROOT
from validate import buoyancy


def validate_moments(folder, factor):
    """Every force is exact, except that py is multiplied by the factor."""
    forces = buoyancy()
    forces["py"] *= factor
    rows = [",".join(forces), ",".join(map(str, forces.values()))]
    mock = folder / "squall"
    mock.write_text(f"#!/bin/sh\nprintf '%s\\n' {' '.join(rows)} >buoyancy.csv\n")
    mock.chmod(0o755)
    command = [sys.executable, ROOT / "tools" / "validate.py", "moments", "--squall", mock]
    return subprocess.run(command, capture_output=True, text=True)


def test_figures_within_their_ranges_pass(tmp_path):
    result = validate_moments(tmp_path, 1 + 5e-7)
    assert (result.returncode, result.stderr) == (0, "")
    assert "| `py` |" in result.stdout


@pytest.mark.parametrize("factor", [1 + 2e-6, 1 - 2e-6, math.nan])
def test_a_figure_outside_its_range_is_named_and_exits_with_1(tmp_path, factor):
    result = validate_moments(tmp_path, factor)
    assert result.returncode == 1
    miss, summary = result.stderr.splitlines()
    assert miss.startswith("moments: the error in py is ")
    assert "outside 0 to 1e-06" in miss
    assert summary == "Figures left their ranges in: moments"
    assert "| `mpz` |" in result.stdout
