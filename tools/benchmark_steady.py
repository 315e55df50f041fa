#!/usr/bin/env python3
"""Time controller = steady against local-cfl, and print the table of docs/performance.md.

Both run to a residual drop of 1e8. If local-cfl does not get there within its limit of steps,
steady runs to the drop that it has reached.
"""

from __future__ import annotations

import argparse
import configparser
import subprocess
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

import h5py  # type: ignore[import-untyped]

ROOT = Path(__file__).resolve().parents[1]
CLOCK, FORCES = "solver-time-integrator", "soln-plugin-fluidforce-wall"
DROP = 1e8
NOT_CONVERGED = 5


@dataclass(frozen=True)
class Case:
    config: str
    mesh: str
    max_local_steps: int
    settings: tuple[str, ...] = ()
    local_settings: tuple[str, ...] = (f"{FORCES}.nsteps=100",)
    steady_settings: tuple[str, ...] = ()


CASES = {
    "naca0012-p2": Case("naca0012-steady", "naca0012-wide", 300_000, ("solver.order=2",)),
    "naca0012-p3": Case("naca0012-steady", "naca0012-wide", 300_000),
    # Only local steps need the source that lets this flow go gently.
    "bump": Case("bump", "bump", 200_000, (), (), ("solver-plugin-source.hold=0",)),
    "naca2412": Case("naca2412", "naca2412", 100_000),
    "laminar": Case(
        "naca0012-laminar",
        "naca0012-laminar",
        100_000,
        local_settings=(f"{FORCES}.nsteps=100", f"{CLOCK}.cfl=1.5", f"{CLOCK}.cfl-nsteps=10"),
    ),
}


def solve(squall: list[str], mesh: Path, config: str, keys: list[str]) -> configparser.ConfigParser:
    """The /stats of the last solution."""
    options = [f"--set={key}" for key in [*keys, "soln-plugin-writer.dt-out=1e9"]]
    with tempfile.TemporaryDirectory() as folder:
        command = [*squall, *options, str(mesh), str(ROOT / "configs" / f"{config}.ini")]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
        if done.returncode not in (0, NOT_CONVERGED):
            raise SystemExit(done.stderr)
        stats = configparser.ConfigParser(interpolation=None)
        with h5py.File(max(Path(folder).glob("*.pyfrs"))) as file:
            stats.read_string(file["stats"][()].decode())
    return stats


def compare(squall: list[str], case: Case, mesh: Path) -> list[str]:
    def run(controller: str, drop: float, steps: int, *keys: str) -> configparser.ConfigParser:
        clock = {"controller": controller, "scheme": "rk4", "residual-drop": drop, "tend": steps}
        own = [f"{CLOCK}.{key}={value}" for key, value in clock.items()]
        return solve(squall, mesh, case.config, [*case.settings, *own, *keys])

    local = run("local-cfl", DROP, case.max_local_steps, *case.local_settings)
    drop = min(local.getfloat(CLOCK, "residual-drop"), DROP)
    steady = run("steady", drop, 200, *case.steady_settings)
    if steady.getfloat(CLOCK, "residual-drop") < drop:
        raise SystemExit(f"controller = steady did not converge on {case.config}")
    slow, fast = (stats.getfloat("performance", "stepping-time") for stats in (local, steady))
    names = ("cl", "cd") if local.has_section(FORCES) else ()
    gaps = [abs(local.getfloat(FORCES, name) - steady.getfloat(FORCES, name)) for name in names]
    return [
        f"{drop:.1e}",
        f"{local.getint(CLOCK, 'nsteps'):,}",
        f"{slow:.1f}",
        steady.get(CLOCK, "nsteps"),
        steady.get(CLOCK, "linear-iterations"),
        f"{fast:.2f}",
        f"{slow / fast:.3g}",
        f"{max(gaps):.0e}" if gaps else "",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("cases", nargs="*", metavar="CASE", help=f"default: {' '.join(CASES)}")
    add("--squall", type=str.split, default=[str(ROOT / "build" / "squall")], help="a full path")
    add("-b", "--backend", default="cpu")
    add("--mesh", type=lambda text: Path(text).resolve(), help="in place of the shipped one")
    add("--local-steps", type=int, help="the limit of local-cfl, in place of the case's own")
    args = parser.parse_args()
    if unknown := set(args.cases) - set(CASES):
        parser.error(f"unknown cases: {' '.join(unknown)}")
    print(
        "| Case | Drop | Local steps | Seconds | Newton steps | Linear iterations | Seconds | Ratio"
        " | Gap in forces |",
        "|---|" + "--:|" * 8,
        sep="\n",
    )
    for name in args.cases or CASES:
        case = CASES[name]
        case = replace(case, max_local_steps=args.local_steps or case.max_local_steps)
        mesh = args.mesh or ROOT / "meshes" / f"{case.mesh}.msh"
        cells = compare([*args.squall, "run", "-b", args.backend], case, mesh)
        print(f"| `{name}` | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
