#!/usr/bin/env python3
"""Run the shipped examples against known answers, and print the tables of docs/validation.md.

The exit status is 1 if any figure has left the range that ranges.py states for it.
"""

from __future__ import annotations

import argparse
import configparser
import json
import math
import subprocess
import sys
import tempfile
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import meshgen
import ranges

ROOT = Path(__file__).resolve().parents[1]
CLOCK = "solver-time-integrator"
DIVERGED = 3

Reals = NDArray[np.float64]
Changes = Mapping[str, Mapping[str, object]]

NEWTON = {"controller": "steady", "residual-drop": 1e8, "tend": 200}

# A flow in which diffusion alone limits the step.
TREACLE: Changes = {
    "constants": {"mu": 100, "Pr": 0.72},
    "solver": {"system": "navier-stokes"},
    "solver-interfaces": {"ldg-beta": 0.5, "ldg-tau": 0.1},
}


def sod_density(x: Reals, t: float) -> Reals:
    """Toro, Riemann Solvers and Numerical Methods, chapter 4, with the star state of table 4.3."""
    pressure, speed, sound = 0.30313, 0.92745, math.sqrt(1.4)
    expanded = pressure ** (1 / 1.4)
    shocked = 0.125 * (6 * pressure + 0.1) / (pressure + 0.6)
    ray = (x - 0.5) / t
    fan = np.clip((5 - ray / sound) / 6, expanded**0.2, 1) ** 5
    return np.select(
        [ray < speed, ray < speed * shocked / (shocked - 0.125)], [fan, shocked], 0.125
    )


def buoyancy() -> dict[str, float]:
    """The force and moment of configs/buoyancy.ini, from the airfoil's area and centroid."""
    reach = 1.0089304115
    law = {0.5: 0.2969, 1: -0.1260, 2: -0.3516, 3: 0.2843, 4: -0.1015}
    area, moment = (
        sum(1.2 * a * reach ** (k - 1) / (k + n) for k, a in law.items()) for n in (1, 2)
    )
    x, y = -0.001 * area, 0.002 * area
    return {"px": x, "py": y, "mpz": (moment / area - 0.25) * y + 0.1 * x}


@dataclass
class Runner:
    squall: list[str]
    meshes: Path
    misses: list[str] = field(default_factory=list)

    def expect(self, figure: str, value: float, allowed: ranges.Range) -> None:
        if value not in allowed:
            self.misses.append(f"{figure} is {value:.6g}, outside {allowed}")

    def mesh(self, source: str, **numbers: int) -> Path:
        path = self.meshes / ("-".join([source, *map(str, numbers.values())]) + ".msh")
        if not path.exists():
            self.meshes.mkdir(parents=True, exist_ok=True)
            options = [word for k, v in numbers.items() for word in ("-setnumber", k, str(v))]
            geometry = ROOT / "meshes" / f"{source}.geo"
            subprocess.run(["gmsh", "-2", "-v", "1", *options, geometry, "-o", path], check=True)
        return path

    def call(
        self, words: list[str], mesh: Path, config: str, changes: Changes, folder: str
    ) -> subprocess.CompletedProcess[str]:
        ini = configparser.RawConfigParser(inline_comment_prefixes=";")
        ini.optionxform = str  # type: ignore[method-assign,assignment]
        ini.read(ROOT / "configs" / f"{config}.ini")
        ini.read_dict(changes)
        with open(Path(folder, "case.ini"), "w") as file:
            ini.write(file)
        command = [*self.squall, *words, str(mesh.resolve()), "case.ini"]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
        if done.returncode not in (0, DIVERGED):
            raise SystemExit(done.stderr)
        return done

    def limit_over_estimate(self, mesh: Path, config: str, changes: Changes) -> float:
        """The longest step that survives 1,000 of them, to 1%, over the one that `check` gives."""

        def with_step(dt: float) -> Changes:
            clock = {**changes.get(CLOCK, {}), "controller": "none", "dt": dt, "tend": 1000 * dt}
            return {
                **changes,
                CLOCK: clock,
                "soln-plugin-writer": {"dt-out": 1e9, "basename": "{n}"},
            }

        with tempfile.TemporaryDirectory() as folder:
            report = self.call(["check", "--json"], mesh, config, with_step(1), folder)
            estimate = json.loads(report.stdout)["step"]["stable"]
            low, high = 0.25, 4.0
            while high > 1.01 * low:
                middle = math.sqrt(low * high)
                done = self.call(["run"], mesh, config, with_step(middle * estimate), folder)
                low, high = (low, middle) if done.returncode else (middle, high)
        return low

    def run(self, mesh: Path, config: str, table: str, changes: Changes) -> dict[str, Reals]:
        """The columns of one of the run's CSV files."""
        with tempfile.TemporaryDirectory() as folder:
            if (done := self.call(["run"], mesh, config, changes, folder)).returncode:
                raise SystemExit(done.stderr)
            header, *rows = Path(folder, table).read_text().splitlines()
        columns = np.loadtxt(rows, delimiter=",", ndmin=2).T
        return dict(zip(header.split(","), columns, strict=True))


def sod(runner: Runner) -> list[str]:
    lines = ["| Elements along the tube | Mean error in density |", "|--:|--:|"]
    x = (np.arange(4000) + 0.5) / 4000
    for cells, allowed in ranges.SOD.items():
        steps = 20 * cells  # fixed, so that the last step is sampled
        changes = {
            CLOCK: {"controller": "none", "dt": 0.2 / steps},
            "soln-plugin-sampler": {
                "nsteps": steps,
                "samp-pts": [(float(i), 1 / (3 * cells)) for i in x],
            },
        }
        samples = runner.run(runner.mesh("tube", cells=cells), "sod", "sod-gauges.csv", changes)
        error = np.abs(samples["rho"][-len(x) :] - sod_density(x, 0.2)).mean()
        runner.expect(f"the error on {cells} elements", error, allowed)
        lines.append(f"| {cells} | {error:.2e} |")
    return lines


def convergence(
    runner: Runner,
    sizes: Mapping[int, str],
    measure: Callable[[int, int], float],
    expected: ranges.Convergence,
) -> list[str]:
    """A table of measure(order, cells), where each mesh has twice the cells of the last."""
    lines = [
        "| Order |" + "".join(f" {name} | Rate |" for name in sizes.values()),
        "|--:|" + "--:|--:|" * len(sizes),
    ]
    for order, recorded in expected.errors.items():
        line, last = f"| {order} |", 0.0
        for (cells, name), usual in zip(sizes.items(), recorded, strict=True):
            error, place = measure(order, cells), f"at order {order} on {name}"
            runner.expect(f"the error {place}", error, ranges.near(usual, expected.percent))
            if last:
                rate = math.log2(last / error)
                runner.expect(
                    f"the rate {place}", rate, ranges.rate(order, expected.rate_shortfall)
                )
                line += f" {error:.2e} | {rate:.2f} |"
            else:
                line += f" {error:.2e} |  |"
            last = error
        lines.append(line)
    return lines


def bump(runner: Runner) -> list[str]:
    def measure(order: int, cells: int) -> float:
        changes: Changes = {
            "solver": {"order": order},
            CLOCK: {**NEWTON, "residual-drop": 1e11},  # The least error is under 1e-9.
            "solver-plugin-source": {"hold": 0},
        }
        norms = runner.run(runner.mesh("bump", cells=cells), "bump", "bump-error.csv", changes)
        return float(norms["int-entropy"][-1] / norms["int-one"][-1])

    return convergence(runner, {n: f"{n} by {n // 3}" for n in (24, 48, 96)}, measure, ranges.BUMP)


def moments(runner: Runner) -> list[str]:
    forces = runner.run(ROOT / "meshes" / "naca0012-wide.msh", "buoyancy", "buoyancy.csv", {})
    lines = ["| Column | Squall | Exact | Relative error |", "|---|--:|--:|--:|"]
    for name, exact in buoyancy().items():
        found = forces[name][-1]
        error = abs(found / exact - 1)
        runner.expect(f"the error in {name}", error, ranges.BUOYANCY_ERROR)
        lines.append(f"| `{name}` | {found:.6e} | {exact:.6e} | {error:.0e} |")
    return lines


def converged_row(
    runner: Runner, elements: int, forces: Mapping[str, Reals], expected: Mapping[str, ranges.Range]
) -> str:
    line = f"| {elements:,} | {forces['t'][-1]:.0f} |"
    for name, allowed in expected.items():
        runner.expect(f"{name} on {elements:,} elements", forces[name][-1], allowed)
        line += f" {forces[name][-1]:.6f} |"
    return line


def subsonic(runner: Runner) -> list[str]:
    lines = ["| Elements | Newton steps | Lift | Drag | Moment |", "|--:|--:|--:|--:|--:|"]
    for refine in (1, 2, 4):
        mesh = runner.mesh("naca0012", wide=1, refine=refine)
        forces = runner.run(mesh, "naca0012-steady", "steady-forces.csv", {})
        lines.append(converged_row(runner, 1890 * refine**2, forces, ranges.SUBSONIC))
    return lines


def transonic(runner: Runner) -> list[str]:
    """Each force's mean over the last tenth of a run, and half its range there."""
    lines = ["| Elements | Steps | Lift | Drag | Moment |", "|--:|--:|--:|--:|--:|"]
    for refine in (1, 2, 4):
        mesh, elements = runner.mesh("naca0012", wide=1, refine=refine), 1890 * refine**2
        changes = {CLOCK: {"tend": 50000 * (1 + refine), "cfl-nsteps": 10}}
        forces = runner.run(mesh, "naca0012-transonic", "transonic-forces.csv", changes)
        line = f"| {elements:,} | {forces['t'][-1]:,.0f} |"
        for name, allowed in ranges.TRANSONIC.items():
            end = forces[name][forces["t"] >= 0.9 * forces["t"][-1]]
            figure = f"{name} on {elements:,} elements"
            runner.expect(figure, end.mean(), allowed.mean)
            runner.expect(f"half the range of {figure}", np.ptp(end) / 2, allowed.half_range)
            line += f" {end.mean():.5f} ± {np.ptp(end) / 2:.0e} |"
        lines.append(line)
    return lines


def laminar(runner: Runner) -> list[str]:
    lines = ["| Elements | Newton steps | Drag | Of which friction |", "|--:|--:|--:|--:|"]
    for refine in (1, 2, 4):
        mesh = runner.mesh("naca0012", wide=1, laminar=1, refine=refine)
        forces = runner.run(mesh, "naca0012-laminar", "laminar-forces.csv", {})
        forces["friction"] = forces["cd"] * forces["vx"] / (forces["px"] + forces["vx"])
        lines.append(converged_row(runner, 1125 * refine**2, forces, ranges.LAMINAR))
    return lines


def manufactured(runner: Runner) -> list[str]:
    def measure(order: int, cells: int) -> float:
        meshgen.box(cells, "mixed", 3).write(mesh := runner.meshes / "manufactured.msh")
        steps = 50 * math.ceil((cells * (order + 1) ** 2) ** 2 / 20_000)
        clock = {"controller": "none", "dt": 0.4 / steps, "tend": 0.4}
        changes: Changes = {"solver": {"order": order}, CLOCK: clock}
        return float(runner.run(mesh, "manufactured", "manufactured.csv", changes)["int-error"][-1])

    runner.meshes.mkdir(parents=True, exist_ok=True)
    return convergence(
        runner, {n: f"{n} by {n}" for n in (12, 24, 48)}, measure, ranges.MANUFACTURED
    )


def cylinder(runner: Runner) -> list[str]:
    """Over the last six periods."""
    periods = 6
    forces = runner.run(ROOT / "meshes" / "cylinder.msh", "cylinder", "cylinder-forces.csv", {})
    t, lift = forces["t"], forces["cl"]
    rises = np.flatnonzero((lift[:-1] < 0) & (lift[1:] >= 0))[[-1 - periods, -1]]
    start, end = (np.interp(0, lift[i : i + 2], t[i : i + 2]) for i in rises)
    last = slice(*rises)
    figures = {
        "Strouhal number": periods / (end - start),
        "Mean drag": forces["cd"][last].mean(),
        "Peak lift": lift[last].max(),
    }
    for name, figure in figures.items():
        runner.expect(name, figure, ranges.CYLINDER[name])
    return [
        "|" + "".join(f" {name} |" for name in figures),
        "|--:|--:|--:|",
        "|" + "".join(f" {figure:.4f} |" for figure in figures.values()),
    ]


def taylor_green(runner: Runner) -> list[str]:
    """The dissipation is the rate at which kinetic energy is lost; viscosity takes part of it."""
    lines = ["| Elements | Peak dissipation | At time | Resolved share |", "|--:|--:|--:|--:|"]
    runner.meshes.mkdir(parents=True, exist_ok=True)
    for cells, (height, moment) in ranges.TAYLOR_GREEN.items():
        meshgen.cube(cells).write(mesh := runner.meshes / "cube.msh")
        means = runner.run(mesh, "taylor-green", "taylor-green.csv", {CLOCK: {"tend": 10}})
        dissipation = -np.gradient(means["int-energy"], means["t"])
        peak = dissipation.argmax()
        runner.expect(f"the peak on {cells}³ elements", dissipation[peak], height)
        runner.expect(f"its time on {cells}³ elements", means["t"][peak], moment)
        share = 2 / 1600 * means["int-enstrophy"][peak] / dissipation[peak]
        lines.append(
            f"| {cells}³ | {dissipation[peak]:.5f} | {means['t'][peak]:.2f} | {share:.0%} |"
        )
    return lines


def uniform_case(runner: Runner, shape: str) -> tuple[Path, str, Changes]:
    """A mesh of equal cells, an example's name, and the changes that put noise in a stream."""
    noise = {"rho": "1 + 1e-3*sin(97*x + 31*y*y)", "u": 0.3, "v": 0.1, "p": "1 + 1e-3*sin(83*x*y)"}
    runner.meshes.mkdir(parents=True, exist_ok=True)
    path = runner.meshes / f"uniform-{shape}.msh"
    if shape == "hex":
        meshgen.cube(4).write(path)
        plain: Changes = {
            "solver": {"system": "euler"},
            "solver-interfaces": {"riemann-solver": "rusanov"},
            "soln-plugin-integrate": {"int-enstrophy": 0},
            "soln-ics": {**noise, "w": "0.2 + 1e-3*sin(71*x*y*z + 19*z)"},
        }
        return path, "taylor-green", plain
    mesh = meshgen.box(4, shape)
    mesh.positions = np.add.outer(np.linspace(-10, 10, 5), 1j * np.linspace(-10, 10, 5))
    mesh.write(path)
    return path, "vortex", {"soln-ics": noise}


def uniform_limits(runner: Runner, system: Changes) -> list[str]:
    """The estimate was fitted to the plane cases."""
    lines = ["| Shape |" + "".join(f" {order} |" for order in range(9)), "|---|" + "--:|" * 9]
    for shape in ("quad", "tri", "hex"):
        path, config, plain = uniform_case(runner, shape)
        changes = {**plain, **system}
        ratios = [
            runner.limit_over_estimate(
                path, config, {**changes, "solver": {**changes.get("solver", {}), "order": order}}
            )
            for order in range(7 if shape == "hex" else 9)
        ]
        for order, ratio in enumerate(ratios):
            is_cautious = (shape, order) == ("hex", 0) and not system
            allowed = ranges.CAUTIOUS_LIMIT if is_cautious else ranges.FITTED_LIMIT
            runner.expect(f"the ratio for {shape} at order {order}", ratio, allowed)
        lines.append(f"| {shape} |" + "".join(f" {ratio:.2f} |" for ratio in ratios))
    return lines


def case_limits(runner: Runner) -> list[str]:
    runner.meshes.mkdir(parents=True, exist_ok=True)
    meshgen.box(12, "mixed", 2).write(mixed := runner.meshes / "mixed-12.msh")
    shipped = ROOT / "meshes"
    cases = [
        ("vortex", shipped / "vortex.msh", "vortex", 3, "rk4"),
        ("vortex", shipped / "vortex.msh", "vortex", 2, "tvd-rk3"),
        ("vortex, curved and mixed", mixed, "vortex", 4, "rk45"),
        ("vortex, curved and mixed", mixed, "vortex", 1, "rk34"),
        ("bump", shipped / "bump.msh", "bump", 3, "rk4"),
        ("airfoil, C-mesh", shipped / "naca0012.msh", "naca0012", 3, "rk4"),
        ("airfoil, triangles", runner.mesh("naca0012", structured=0), "naca0012", 2, "rk4"),
    ]
    lines = ["| Case | Order | Scheme | Limit over estimate |", "|---|--:|---|--:|"]
    for name, mesh, config, order, scheme in cases:
        changes: Changes = {"solver": {"order": order}, CLOCK: {"scheme": scheme}}
        ratio = runner.limit_over_estimate(mesh, config, changes)
        runner.expect(
            f"the ratio for {name} at order {order}", ratio, ranges.CASE_LIMITS[name, order]
        )
        lines.append(f"| {name} | {order} | `{scheme}` | {ratio:.2f} |")
    return lines


STUDIES: dict[str, Callable[[Runner], list[str]]] = {
    "sod": sod,
    "bump": bump,
    "moments": moments,
    "uniform-limits": lambda runner: uniform_limits(runner, {}),
    "viscous-limits": lambda runner: uniform_limits(runner, TREACLE),
    "case-limits": case_limits,
    "subsonic": subsonic,
    "manufactured": manufactured,
    "cylinder": cylinder,
    "laminar": laminar,
    "transonic": transonic,
    "taylor-green": taylor_green,
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("studies", nargs="*", metavar="STUDY", help=f"default: {' '.join(STUDIES)}")
    add("--squall", type=str.split, default=[str(ROOT / "build" / "squall")], help="a full path")
    add("--meshes", type=Path, default=ROOT / "build" / "meshes", help="where to keep them")
    args = parser.parse_args()
    if unknown := set(args.studies) - set(STUDIES):
        parser.error(f"unknown studies: {' '.join(unknown)}")
    failed = []
    for name in args.studies or STUDIES:
        runner = Runner(args.squall, args.meshes)
        print(name, *STUDIES[name](runner), "", sep="\n", flush=True)
        for miss in runner.misses:
            print(f"{name}: {miss}", file=sys.stderr)
        if runner.misses:
            failed.append(name)
    if failed:
        print(f"Figures left their ranges in: {' '.join(failed)}", file=sys.stderr)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
