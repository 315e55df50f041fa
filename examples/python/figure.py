"""Solves the steady flow round an airfoil, and draws its Mach number and its pressure."""

from pathlib import Path

import matplotlib.pyplot as plt

import squall

ROOT = Path(__file__).resolve().parents[2]


def main() -> None:
    case = squall.Case(ROOT / "meshes/naca2412.msh", ROOT / "configs/naca2412.ini")
    case.advance_to()
    flow = case.solution()

    figure, (field, profile) = plt.subplots(2, sharex=True, figsize=(7, 7), layout="constrained")
    mesh = flow.triangulation()
    contours = field.tricontourf(mesh.x, mesh.y, mesh.triangles, mesh["mach"], 24)
    figure.colorbar(contours, label="Mach number")
    field.set(xlim=(-0.3, 1.3), ylim=(-0.45, 0.45), ylabel="y", aspect="equal")

    wall = flow.wall("wall")
    profile.plot(wall["x"], -wall["cp"])
    profile.set(xlabel="x", ylabel="$-c_p$", title=f"$c_l$ = {case.forces('wall')['cl']:.4f}")
    figure.savefig("airfoil.png")


if __name__ == "__main__":
    main()
