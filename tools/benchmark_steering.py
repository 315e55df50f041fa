#!/usr/bin/env python3
"""Measure what a control loop in Python costs, and print the table of docs/performance.md."""

import argparse
import statistics
import tempfile
import time
from pathlib import Path

import meshgen
import squall
from benchmark import CLOCK, ROOT, read_config

DT = 2**-28  # so small that every mesh is stable
STEPS = 10

TURNING_WALL = {"type": "no-slp-isot-wall", "cpTw": "3.5*p0", "u": "omega*y", "v": "-omega*x"}


def seconds_for(case: squall.Case, rounds: int, is_steered: bool) -> float:
    start = time.perf_counter()
    if is_steered:
        for _ in range(rounds):
            case.advance_to(case.time + STEPS * DT)
            case.set_constant("omega", -1e-3 * case.forces("wall")["cl"])
    else:
        case.advance_to(case.time + rounds * STEPS * DT)
    return time.perf_counter() - start


def measure(name: str, mesh: Path, backend: str) -> str:
    """The two kinds of run take turns, so that a change in the machine's speed affects both."""
    ini = read_config("cylinder")
    settings = {name: dict(ini[name]) for name in ini.sections() if "plugin" not in name}
    settings["constants"]["omega"] = "0"
    settings["soln-bcs-wall"] = TURNING_WALL
    settings[CLOCK] = {"scheme": "rk4", "dt": str(DT), "tend": "1"}
    case = squall.Case(mesh, settings, backend="cuda" if backend == "cuda" else "cpu")
    seconds_for(case, 2, True)
    rounds = max(2, round(0.3 / seconds_for(case, 1, True)))
    seconds_for(case, rounds, False)
    pairs = [[seconds_for(case, rounds, steered) for steered in (False, True)] for _ in range(9)]
    freedoms = case.statistics().degrees_of_freedom
    plain = statistics.median(4e-9 * STEPS * rounds * freedoms / a for a, _ in pairs)
    share = statistics.median(a / b for a, b in pairs)
    return f"| {name} | {freedoms:,} | {plain:.3g} | {plain * share:.3g} | {share:.0%} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--backend", choices=("cuda", "cpu"), default="cuda")
    backend = parser.parse_args().backend
    print("| Mesh | Degrees of freedom | Plain, GDoF/s | Steered | Share |")
    print("|---|--:|--:|--:|--:|")
    print(measure("Cylinder", ROOT / "meshes" / "cylinder.msh", backend), flush=True)
    with tempfile.TemporaryDirectory() as folder:
        meshgen.airfoil(36 if backend == "cuda" else 12).write(mesh := Path(folder, "airfoil.msh"))
        print(measure("Airfoil", mesh, backend))


if __name__ == "__main__":
    main()
