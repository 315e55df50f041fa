"""Measures the order of accuracy, with a density wave on finer and finer meshes."""

import math
import sys
from pathlib import Path

import squall

ORDER = 3
WAVE = "1 + 0.2*sin(pi*(x + y - 1.5*t)/10)"

SETTINGS = {
    "constants": {"gamma": 1.4},
    "solver": {"system": "euler", "order": ORDER},
    "solver-time-integrator": {"scheme": "rk4", "controller": "cfl", "cfl": 0.5, "tend": 10},
    "solver-interfaces": {"riemann-solver": "hllc"},
    "solver-interfaces-line": {"flux-pts": "gauss-legendre"},
    "solver-elements-quad": {"soln-pts": "gauss-legendre"},
    "solver-elements-tri": {"soln-pts": "williams-shunn"},
    "soln-ics": {"rho": WAVE.replace("1.5*t", "0"), "u": 1, "v": 0.5, "p": 1},
}


def error_on(mesh: Path) -> tuple[float, float]:
    """Returns the spacing of the points, and the RMS error in the density."""
    with squall.Case(mesh, SETTINGS) as case:
        case.advance_to()
        flow = case.solution()
    area = flow.integrate("1")
    error = math.sqrt(flow.integrate(f"pow(rho - ({WAVE}), 2)") / area)
    return math.sqrt(area / len(flow["x"])), error


def main() -> None:
    """The arguments are periodic squares of side 20, such as `tools/meshgen.py quad` makes."""
    last = None
    for mesh in map(Path, sys.argv[1:]):
        spacing, error = error_on(mesh)
        rate = f", rate {math.log(last[1] / error, last[0] / spacing):.2f}" if last else ""
        print(f"{mesh.name}: error {error:.2e}{rate}")
        last = spacing, error


if __name__ == "__main__":
    main()
