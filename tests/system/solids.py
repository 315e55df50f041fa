"""Small cases in three dimensions."""

import numpy as np

import meshgen
from harness import CLOCK, WRITER

STREAM = {"rho": 1.1, "u": 0.5, "v": -0.3, "w": 0.2, "p": 2}
WAVES = {
    "rho": "1 + 0.2*sin(x + z)*cos(y)",
    "u": "0.4 + 0.2*sin(y)",
    "v": "0.2*cos(x)*sin(z)",
    "w": "0.3*cos(x + y)",
    "p": "2 + 0.2*sin(x - z)",
}


def load(case, mesh, flow=WAVES, **solver):
    case.use(mesh)
    case.load("taylor-green")
    case.ini.remove_section("soln-plugin-integrate")
    case.set("constants", mu=0.01, cpTw=7)
    case.set("solver", **solver)
    case.set("soln-ics", **flow)
    case.set(CLOCK, controller="none", dt=0.002, tend=0.01)
    case.set(WRITER, basename="flow-{n}")
    return case


def channel(case, mesh_order=2, **solver):
    """Every kind of face: periodic along x, walls along y, and open along z."""
    load(case, meshgen.cube(3, mesh_order, 0.3, "yz", shuffle=True), **solver)
    is_viscous = case.ini["solver"]["system"] == "navier-stokes"
    case.set("soln-bcs-y0", type="slp-adia-wall")
    case.set("soln-bcs-y1", type="no-slp-isot-wall" if is_viscous else "slp-adia-wall")
    if is_viscous:
        case.set("soln-bcs-y1", cpTw="cpTw")
    case.set("soln-bcs-z0", type="char-riem-inv", **WAVES)
    case.set("soln-bcs-z1", type="sub-out-fp", p=2)
    return case


def positions(mesh, solution):
    """[axis, point], in the order of Solution.states, on a straight mesh."""
    signs = np.array([list(map(int, node)) for node in meshgen.HEX_NODES.split()[:8]]) - 1
    weights = np.prod(1 + solution.points["hex"][:, None] * signs, axis=2) / 8
    return (weights @ mesh.points[mesh.hexahedra]).reshape(-1, 3).T
