#!/usr/bin/env python3
"""Measure Squall's rates, and print them as the tables of docs/performance.md."""

from __future__ import annotations

import argparse
import configparser
import os
import re
import subprocess
import tempfile
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

import meshgen

ROOT = Path(__file__).resolve().parents[1]

# For each scheme: stages, registers, and values read or written for each one a step.
SCHEMES = {"euler": (1, 3, 2), "rk4": (4, 3, 13), "filtered": (4, 3, 16), "rk45": (5, 4, 23)}

CLOCK = "solver-time-integrator"
BLASTS = "(0.5 + 0.5*tanh(1000*(sin(pi*x/5)*sin(pi*y/5) - 0.6)))"
EXTRAS: dict[str, dict[str, dict[str, object]]] = {
    "aa": {"solver": {"anti-alias": "flux"}},
    "artificial": {
        "solver": {"shock-capturing": "artificial-viscosity"},
        "solver-artificial-viscosity": {"max-artvisc": 1e-3, "s0": 0.01, "kappa": 1.5},
    },
    "shocks": {
        "solver": {"shock-capturing": "entropy-filter"},
        "solver-interfaces": {"riemann-solver": "hllc"},
        "soln-ics": {"rho": f"0.125 + 0.875*{BLASTS}", "u": 0, "v": 0, "p": f"0.1 + 0.9*{BLASTS}"},
    },
    "viscous": {
        "constants": {"mu": 1e-4, "Pr": 0.72},
        "solver": {"system": "navier-stokes"},
        "solver-interfaces": {"ldg-beta": 0.5, "ldg-tau": 0.1},
    },
    "pi": {CLOCK: {"controller": "pi", "atol": 1e-6, "rtol": 1e-6}},
    "cfl": {CLOCK: {"controller": "cfl"}},
    "watched": {
        "soln-plugin-fluidforce-wall": {"nsteps": 1, "file": "forces"},
        "soln-plugin-sampler": {
            "nsteps": 1,
            "file": "samples",
            "samp-pts": [(i / 10, 0.3) for i in range(10)],
        },
    },
}


@dataclass(frozen=True)
class Case:
    mesh: str  # kind-cells or kind-cells-shuffled for meshgen, or gmsh-refinement
    steps: int  # about a second's worth on an H100
    order: int = 3
    scheme: str = "rk4"
    precision: str = "double"
    halo: str = ""  # an mpi-type through which to send the periodic faces
    extra: str = ""  # keys of EXTRAS, with spaces between them
    dt: float = 2**-28  # so small that every mesh is stable


CASES = {
    "quad-p3": Case("quad-512", 1400),
    "quad-p3-shuffled": Case("quad-512-shuffled", 1400),
    "quad-p3-single": Case("quad-512", 2800, precision="single"),
    "quad-p2": Case("quad-512", 2400, order=2),
    "quad-p4": Case("quad-512", 900, order=4),
    "quad-p6": Case("quad-256", 1800, order=6),
    "tri-p3": Case("tri-512", 1000),
    "tri-p6": Case("tri-256", 300, order=6),
    "mixed-p3": Case("mixed-512", 1000),
    "airfoil": Case("airfoil-36", 40000, scheme="euler"),
    "airfoil-shuffled": Case("airfoil-36-shuffled", 40000, scheme="euler"),
    "airfoil-gmsh": Case("gmsh-10", 4000),
    "small": Case("quad-64", 50000),
    "shocks": Case("quad-512", 1000, extra="shocks", dt=2**-12),
    "adaptive": Case("quad-512", 900, scheme="rk45", extra="pi"),
    "ns-quad-p3": Case("quad-512", 700, extra="viscous"),
    "ns-tri-p3": Case("tri-512", 400, extra="viscous"),
    "ns-airfoil": Case("airfoil-36", 20000, scheme="euler", extra="viscous"),
    "aa-quad-p3": Case("quad-512", 1000, extra="aa"),
    "ns-aa-quad-p3": Case("quad-512", 400, extra="viscous aa"),
    "ns-artificial": Case("quad-512", 600, extra="viscous artificial"),
    "hex-p3": Case("hex-40", 700),
    "hex-shocks": Case("hex-40", 300, extra="shocks", dt=2**-10),
    "ns-hex-p3": Case("hex-40", 300, extra="viscous"),
    "aa-hex-p3": Case("hex-32", 500, extra="aa"),
    "ns-aa-hex-p3": Case("hex-32", 200, extra="viscous aa"),
    "quad-p3-cfl": Case("quad-512", 1200, extra="cfl"),
    "small-rk45": Case("quad-64", 30000, scheme="rk45"),
    "small-adaptive": Case("quad-64", 30000, scheme="rk45", extra="pi"),
    "airfoil-rk4": Case("airfoil-36", 8000),
    "airfoil-watched": Case("airfoil-36", 8000, extra="watched"),
}

# These kinds of mesh take their settings from another example than the vortex.
EXAMPLES = {"airfoil": "naca0012", "gmsh": "naca0012", "hex": "taylor-green"}

# Each example has its mesh, and a tend that takes about a second on an H100.
SHIPPED = [("naca0012-steady", "naca0012-wide.msh", 40000), ("cylinder", "cylinder.msh", 30)]
LOCAL_STEPS = {
    CLOCK: {"controller": "local-cfl", "scheme": "rk4", "residual-drop": "none"},
    "soln-plugin-fluidforce-wall": {"nsteps": "100"},
    "soln-plugin-writer": {"dt-out": "1e9"},
}


def make_mesh(path: Path) -> None:
    if path.exists():
        return
    kind, size, *shuffled = path.stem.split("-")
    unfinished = path.with_suffix(".part.msh")
    if kind == "gmsh":
        options = ["-setnumber", "structured", "0", "-setnumber", "refine", size, "-v", "1"]
        source = ROOT / "meshes" / "naca0012.geo"
        subprocess.run(["gmsh", "-2", *options, str(source), "-o", str(unfinished)], check=True)
    else:
        meshgen.make(kind, int(size), bool(shuffled)).write(unfinished)
    unfinished.rename(path)


def read_config(name: str) -> configparser.RawConfigParser:
    ini = configparser.RawConfigParser(inline_comment_prefixes=";")
    ini.optionxform = str  # type: ignore[method-assign,assignment]
    ini.read(ROOT / "configs" / f"{name}.ini")
    return ini


def make_config(case: Case, steps: int, kernels: str) -> configparser.RawConfigParser:
    """A shipped config with no solution files, and steps of one length."""
    ini = read_config(EXAMPLES.get(case.mesh.split("-")[0], "vortex"))
    for section in ("soln-plugin-writer", "soln-plugin-nancheck", "soln-plugin-integrate"):
        ini.remove_section(section)
    backend = {"precision": case.precision, "kernels": kernels, "periodic-halo": bool(case.halo)}
    ini.read_dict({"backend": backend, "backend-cuda": {"mpi-type": case.halo or "auto"}})
    ini.read_dict(
        {"solver": {"system": "euler", "order": case.order}, CLOCK: {"controller": "none"}}
    )
    ini.read_dict({"solver-interfaces": {"riemann-solver": "rusanov"}})
    ini.read_dict(
        {CLOCK: {"scheme": case.scheme, "dt": case.dt, "dt-max": case.dt, "tend": steps * case.dt}}
    )
    for extra in case.extra.split():
        if "soln-ics" in EXTRAS[extra]:
            ini["soln-ics"] = {"w": "0"} if case.mesh.startswith("hex") else {}
        ini.read_dict(EXTRAS[extra])
    return ini


def figure(pattern: str, text: str) -> float:
    match = re.search(pattern, text)
    if not match:
        raise SystemExit(f"no '{pattern}' in:\n{text}")
    return float(match[1].replace(",", ""))


@dataclass
class Bench:
    squall: list[str]
    backend: str
    kernels: str
    scale: float
    meshes: Path

    def prepare(self, cases: list[Case]) -> None:
        self.meshes.mkdir(parents=True, exist_ok=True)
        with ProcessPoolExecutor() as pool:
            list(pool.map(make_mesh, {self.meshes / f"{case.mesh}.msh" for case in cases}))

    def call(self, verb: str, *files: Path, cwd: str | None = None) -> str:
        command = [*self.squall, verb, "-b", self.backend, *map(str, files)]
        return subprocess.run(
            command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True
        ).stdout

    def run_config(self, mesh: Path, ini: configparser.RawConfigParser) -> str:
        with tempfile.TemporaryDirectory() as folder:
            config = Path(folder, "case.ini")
            with config.open("w") as file:
                ini.write(file)
            return self.call("run", mesh.resolve(), config, cwd=folder)

    def run(self, case: Case) -> str:
        ini = make_config(case, max(1, round(case.steps * self.scale)), self.kernels)
        log = self.run_config(self.meshes / f"{case.mesh}.msh", ini)
        if case.halo and self.backend == "cuda" and f"mpi-type {case.halo}" not in log:
            raise SystemExit(f"this MPI cannot run with mpi-type = {case.halo}")
        return log


def rate(log: str) -> float:
    return figure(r"rate +(\S+) GDoF/s", log)


def setup_seconds(log: str) -> float:
    return figure(r"set-up ([\d.]+)", log)


def print_cases(bench: Bench, names: list[str]) -> None:
    """A stage moves its share of the registers, and everything else in memory once."""
    bench.prepare([CASES[name] for name in names])
    devices = bench.call("devices")
    print(devices)
    bandwidth = figure(r"(\S+) GB/s", devices) if bench.backend == "cuda" else None
    print("| Case | GDoF/s | Set-up, s | Bytes held | Bytes moved | Fraction of copy bandwidth |")
    print("|---|--:|--:|--:|--:|--:|")
    for name in names:
        case = CASES[name]
        log = bench.run(case)
        stages, registers, transfers = SCHEMES[
            "filtered" if case.extra == "shocks" else case.scheme
        ]
        held = figure(r"(\S+) bytes a degree", log)
        moved = held + (4 if case.precision == "single" else 8) * (transfers / stages - registers)
        share = f"{rate(log) * moved / bandwidth:.0%}" if bandwidth else ""
        setup = setup_seconds(log)
        row = f"| {name} | {rate(log):.3g} | {setup:.1f} | {held:.1f} | {moved:.1f} | {share} |"
        print(row, flush=True)


def print_sizes(bench: Bench, halos: list[str], extra: str, is_solid: bool) -> None:
    """Order 3 elements, without a halo and with one through each mpi-type."""
    if is_solid:
        sizes, values = {f"hex-{side}": side**3 for side in (6, 10, 16, 24, 40)}, 5 * 64
    else:
        sizes, values = {f"quad-{32 << i}": (32 << i) ** 2 for i in range(5)}, 4 * 16
    cases = [
        Case(mesh, min(8000, 19_200_000_000 // (values * elements)), extra=extra)
        for mesh, elements in sizes.items()
    ]
    bench.prepare(cases)
    columns = ["No halo", *halos]
    print("| Elements |" + "".join(f" {name}: GDoF/s | µs per stage |" for name in columns))
    print("|--:|" + "--:|--:|" * len(columns))
    for elements, case in zip(sizes.values(), cases, strict=True):
        rates = [rate(bench.run(replace(case, halo=halo))) for halo in ["", *halos]]
        cells = "".join(f" {r:.3g} | {1e-3 * values * elements / r:.1f} |" for r in rates)
        print(f"| {elements:,} |{cells}", flush=True)


def print_shipped(bench: Bench) -> None:
    """Small examples with their controllers and plugins, and with a fixed dt and no plugins."""
    print("| Example | As shipped, GDoF/s | Fixed dt, no plugins | Share |")
    print("|---|--:|--:|--:|")
    for name, mesh, end in SHIPPED:
        ini = read_config(name)
        ini[CLOCK]["tend"] = str(end * bench.scale)
        if ini[CLOCK]["controller"] == "steady":
            ini.read_dict(LOCAL_STEPS)
        log = bench.run_config(ROOT / "meshes" / mesh, ini)
        steps, dt = figure(r"after ([\d,]+) steps", log), 2**-28
        for section in ini.sections():
            if section.startswith("soln-plugin-"):
                ini.remove_section(section)
        ini[CLOCK] = {"scheme": ini[CLOCK]["scheme"], "dt": str(dt), "tend": str(steps * dt)}
        shipped, plain = rate(log), rate(bench.run_config(ROOT / "meshes" / mesh, ini))
        print(f"| {name} | {shipped:.3g} | {plain:.3g} | {shipped / plain:.0%} |", flush=True)


def print_setup(bench: Bench) -> None:
    """The seconds that each example takes to reach its first step."""
    print("| Example | Empty cache | Warm | Warm, on two ranks |")
    print("|---|--:|--:|--:|")
    for config in sorted((ROOT / "configs").glob("*.ini")):
        mesh = ROOT / re.findall(r"squall run (\S+)", config.read_text())[0]
        words = ["run", "-b", bench.backend, "--wall-limit", "0", str(mesh), str(config)]
        with tempfile.TemporaryDirectory() as folder:
            cells = ""
            for launcher in ([], [], ["mpiexec", "-n", "2", "--bind-to", "none"]):
                log = subprocess.run(
                    [*launcher, *bench.squall, *words],
                    cwd=folder,
                    env=os.environ | {"SQUALL_CACHE_DIR": f"{folder}/cache"},
                    capture_output=True,
                    text=True,
                )
                cells += f" {setup_seconds(log.stdout + log.stderr):.1f} |"
        print(f"| {config.stem} |{cells}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("cases", nargs="*", metavar="CASE", help=f"default: {' '.join(CASES)}")
    add("--sizes", nargs="*", metavar="MPI_TYPE", help="the rate against size, with these halos")
    add("--viscous", action="store_true", help="with --sizes: the Navier-Stokes equations")
    add("--hexahedra", action="store_true", help="with --sizes: in place of quadrilaterals")
    add("--shipped", action="store_true", help="what controllers and plugins cost in the examples")
    add("--setup", action="store_true", help="how long the examples take to reach their first step")
    add("--squall", type=str.split, default=[str(ROOT / "build" / "squall")], help="a full path")
    add("--backend", choices=("cuda", "cpu"), default="cuda")
    add("--kernels", choices=("auto", "fused", "matrix"), default="auto")
    add("--scale", type=float, default=1, help="of the number of steps; 0.02 suits 16 CPU cores")
    add("--meshes", type=Path, default=ROOT / "build" / "meshes", help="where to keep them")
    args = parser.parse_args()
    if unknown := set(args.cases) - set(CASES):
        parser.error(f"unknown cases: {' '.join(unknown)}")

    bench = Bench(args.squall, args.backend, args.kernels, args.scale, args.meshes)
    if args.shipped:
        print_shipped(bench)
    elif args.setup:
        print_setup(bench)
    elif args.sizes is None:
        print_cases(bench, args.cases or list(CASES))
    else:
        print_sizes(bench, args.sizes, "viscous" if args.viscous else "", args.hexahedra)


if __name__ == "__main__":
    main()
