"""Runs the harness's cases through the Python package."""

import subprocess
import sys

import meshgen
import squall
from harness import CLOCK, MPIEXEC, WRITER, environment

STREAM = {"rho": 1, "u": 0.5, "v": 0.1, "p": 1}


def opened(case, **options):
    mesh, settings = case.folder / "mesh.msh", case.folder / case.save()
    return squall.Case(mesh, settings, backend=case.backend, **options)


def channel(case):
    """A viscous flow in a box, whose walls slide at the speed `slide`."""
    case.use(meshgen.box(4, "mixed", 2, periodic=False, shuffle=True))
    case.ini.remove_section(WRITER)
    case.set("solver", system="navier-stokes", order=2)
    case.set("constants", mu=0.3, Pr=0.72, slide=0.2, heat="2*0.05", warmth=3.5)
    case.set("solver-interfaces", ldg_beta=0.5, ldg_tau=0.1)
    case.set("soln-bcs-edge", type="no-slp-isot-wall", cpTw="warmth", u="0.1*slide*y")
    case.set("solver-source-terms", E="heat*cos(x)")
    case.ini["soln-ics"] = STREAM
    case.set(CLOCK, dt=0.015625, tend=1)
    return case


def python(*words, cwd, ranks=1):
    launcher = [MPIEXEC, "-n", str(ranks)] if ranks > 1 else []
    command = [*launcher, sys.executable, *map(str, words)]
    result = subprocess.run(
        command, cwd=cwd, env=environment(), capture_output=True, text=True, timeout=600
    )
    assert result.returncode == 0, result.stderr
    return result.stdout
