#!/usr/bin/env python3
"""Run the shipped examples against known answers, and print the tables of docs/validation.md."""

from __future__ import annotations

import argparse
import configparser
import json
import math
import subprocess
import tempfile
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import meshgen

ROOT = Path(__file__).resolve().parents[1]
CLOCK = "solver-time-integrator"
DIVERGED = 3

Reals = NDArray[np.float64]
Changes = Mapping[str, Mapping[str, object]]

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
    for cells in (50, 100, 200, 400):
        steps = 20 * cells  # fixed, so that the last step is sampled
        changes = {
            CLOCK: {"controller": "none", "dt": 0.2 / steps},
            "soln-plugin-sampler": {
                "nsteps": steps,
                "samp-pts": [(float(i), 1 / (3 * cells)) for i in x],
            },
        }
        samples = runner.run(runner.mesh("tube", cells=cells), "sod", "sod-gauges.csv", changes)
        lines.append(
            f"| {cells} | {np.abs(samples['rho'][-len(x) :] - sod_density(x, 0.2)).mean():.2e} |"
        )
    return lines


def bump(runner: Runner) -> list[str]:
    sizes = (24, 48, 96)
    meshes = {cells: runner.mesh("bump", cells=cells) for cells in sizes}
    lines = [
        "| Order |" + "".join(f" {n} by {n // 3} | Rate |" for n in sizes),
        "|--:|" + "--:|--:|" * len(sizes),
    ]
    for order in (1, 2, 3, 4):
        line, last = f"| {order} |", 0.0
        for cells in sizes:
            scale = cells * (2 * order + 1) / (24 * 7)  # of the steps that the flow takes to settle
            changes: Changes = {
                "solver": {"order": order},
                CLOCK: {
                    "tend": 100 * round(150 * scale),
                    "residual-drop": "none",
                    "cfl-nsteps": 50,
                },
                "solver-plugin-source": {"hold": f"30*exp(-t/{500 * scale})"},
            }
            norms = runner.run(meshes[cells], "bump", "bump-error.csv", changes)
            error = norms["int-entropy"][-1] / norms["int-one"][-1]
            line += f" {error:.2e} | {f'{math.log2(last / error):.2f}' if last else ''} |"
            last = error
        lines.append(line)
    return lines


def moments(runner: Runner) -> list[str]:
    forces = runner.run(ROOT / "meshes" / "naca0012-wide.msh", "buoyancy", "buoyancy.csv", {})
    lines = ["| Column | Squall | Exact | Relative error |", "|---|--:|--:|--:|"]
    for name, exact in buoyancy().items():
        found = forces[name][-1]
        lines.append(f"| `{name}` | {found:.6e} | {exact:.6e} | {abs(found / exact - 1):.0e} |")
    return lines


def settled(forces: Mapping[str, Reals], name: str) -> str:
    """The mean over the last tenth of a run, and half the range there."""
    end = forces[name][forces["t"] >= 0.9 * forces["t"][-1]]
    return f"{end.mean():.5f} ± {np.ptp(end) / 2:.0e}"


def airfoil(runner: Runner, config: str, refinements: tuple[int, ...]) -> list[str]:
    lines = ["| Elements | Steps | Lift | Drag | Moment |", "|--:|--:|--:|--:|--:|"]
    for refine in refinements:
        mesh = runner.mesh("naca0012", wide=1, refine=refine)
        changes = {CLOCK: {"tend": 50000 * (1 + refine), "cfl-nsteps": 10, "residual-drop": "none"}}
        forces = runner.run(mesh, f"naca0012-{config}", f"{config}-forces.csv", changes)
        cells = "".join(f" {settled(forces, name)} |" for name in ("cl", "cd", "cm"))
        lines.append(f"| {1890 * refine**2:,} | {forces['t'][-1]:,.0f} |{cells}")
    return lines


def laminar(runner: Runner) -> list[str]:
    lines = ["| Elements | Steps | Drag | Of which friction |", "|--:|--:|--:|--:|"]
    for refine, steps in ((1, 100_000), (2, 250_000)):
        mesh = runner.mesh("naca0012", wide=1, laminar=1, refine=refine)
        changes = {CLOCK: {"tend": steps, "residual-drop": "none"}}
        forces = runner.run(mesh, "naca0012-laminar", "laminar-forces.csv", changes)
        forces["friction"] = forces["cd"] * forces["vx"] / (forces["px"] + forces["vx"])
        cells = "".join(f" {settled(forces, name)} |" for name in ("cd", "friction"))
        lines.append(f"| {1125 * refine**2:,} | {steps:,} |{cells}")
    return lines


def manufactured(runner: Runner) -> list[str]:
    sizes = (12, 24, 48)
    lines = [
        "| Order |" + "".join(f" {n} by {n} | Rate |" for n in sizes),
        "|--:|" + "--:|--:|" * len(sizes),
    ]
    runner.meshes.mkdir(parents=True, exist_ok=True)
    for order in (1, 2, 3, 4):
        line, last = f"| {order} |", 0.0
        for cells in sizes:
            meshgen.box(cells, "mixed", 3).write(mesh := runner.meshes / "manufactured.msh")
            steps = 50 * math.ceil((cells * (order + 1) ** 2) ** 2 / 20_000)
            clock = {"controller": "none", "dt": 0.4 / steps, "tend": 0.4}
            changes: Changes = {"solver": {"order": order}, CLOCK: clock}
            error = runner.run(mesh, "manufactured", "manufactured.csv", changes)["int-error"][-1]
            line += f" {error:.2e} | {f'{math.log2(last / error):.2f}' if last else ''} |"
            last = error
        lines.append(line)
    return lines


def cylinder(runner: Runner) -> list[str]:
    """Over the last six periods."""
    periods = 6
    forces = runner.run(ROOT / "meshes" / "cylinder.msh", "cylinder", "cylinder-forces.csv", {})
    t, lift = forces["t"], forces["cl"]
    rises = np.flatnonzero((lift[:-1] < 0) & (lift[1:] >= 0))[[-1 - periods, -1]]
    start, end = (np.interp(0, lift[i : i + 2], t[i : i + 2]) for i in rises)
    last = slice(*rises)
    figures = (periods / (end - start), forces["cd"][last].mean(), lift[last].max())
    return [
        "| Strouhal number | Mean drag | Peak lift |",
        "|--:|--:|--:|",
        "|" + "".join(f" {figure:.4f} |" for figure in figures),
    ]


def uniform_limits(runner: Runner, system: Changes) -> list[str]:
    """Noise in a uniform stream. The estimate was fitted to these cases."""
    noise = {"rho": "1 + 1e-3*sin(97*x + 31*y*y)", "u": 0.3, "v": 0.1, "p": "1 + 1e-3*sin(83*x*y)"}
    lines = ["| Shape |" + "".join(f" {order} |" for order in range(9)), "|---|" + "--:|" * 9]
    for shape in ("quad", "tri"):
        runner.meshes.mkdir(parents=True, exist_ok=True)
        mesh = meshgen.box(4, shape)
        mesh.positions = np.add.outer(np.linspace(-10, 10, 5), 1j * np.linspace(-10, 10, 5))
        mesh.write(path := runner.meshes / f"uniform-{shape}.msh")
        changes: Changes = {"soln-ics": noise, **system}
        ratios = [
            runner.limit_over_estimate(
                path, "vortex", {**changes, "solver": {**system.get("solver", {}), "order": order}}
            )
            for order in range(9)
        ]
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
        lines.append(f"| {name} | {order} | `{scheme}` | {ratio:.2f} |")
    return lines


STUDIES: dict[str, Callable[[Runner], list[str]]] = {
    "sod": sod,
    "bump": bump,
    "moments": moments,
    "uniform-limits": lambda runner: uniform_limits(runner, {}),
    "viscous-limits": lambda runner: uniform_limits(runner, TREACLE),
    "case-limits": case_limits,
    "subsonic": lambda runner: airfoil(runner, "steady", (1, 2)),
    "manufactured": manufactured,
    "cylinder": cylinder,
    "laminar": laminar,
    "transonic": lambda runner: airfoil(runner, "transonic", (1, 2, 4)),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("studies", nargs="*", metavar="STUDY", help=f"default: {' '.join(STUDIES)}")
    add("--squall", type=str.split, default=[str(ROOT / "build" / "squall")], help="a full path")
    add("--meshes", type=Path, default=ROOT / "build" / "meshes", help="where to keep them")
    args = parser.parse_args()
    if unknown := set(args.studies) - set(STUDIES):
        parser.error(f"unknown studies: {' '.join(unknown)}")
    for name in args.studies or STUDIES:
        print(name, *STUDIES[name](Runner(args.squall, args.meshes)), "", sep="\n", flush=True)


if __name__ == "__main__":
    main()
