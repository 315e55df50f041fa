#!/usr/bin/env python3
"""Write structured meshes of any size, for tests and benchmarks, as Gmsh 2.2 files."""

from __future__ import annotations

import argparse
import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Indices = NDArray[np.int64]
Positions = NDArray[np.complex128]  # x + iy

# Gmsh's element types, by number of corners and then by order.
GMSH_TYPES = {2: (1, 8, 26, 27, 28), 3: (2, 9, 21, 23, 25), 4: (3, 10, 36, 37, 38), 8: (5, 12)}

# The nodes of Gmsh's quadratic hexahedron, as digits i, j and k. The corners come first.
HEX_NODES = (
    "000 200 220 020 002 202 222 022 100 010 001 210 201 120 221 021 102 012 212 122 "
    "110 101 011 211 121 112 111"
)


def gmsh_lattice(corners: int, order: int) -> Indices:
    """The (i, j) of an element's nodes: corners, edges, then the interior by the same rule."""
    if order <= 0:
        return np.zeros((int(order == 0), 2), np.int64)
    unit = np.array([(0, 0), (1, 0), (1, 1), (0, 1)] if corners == 4 else [(0, 0), (1, 0), (0, 1)])
    edges = [
        order * a + k * (b - a)
        for a, b in zip(unit, np.roll(unit, -1, axis=0), strict=True)
        for k in range(1, order)
    ]
    interior = gmsh_lattice(corners, order - (2 if corners == 4 else 3)) + 1
    return np.vstack([order * unit, *edges, interior])


def write_gmsh(
    path: Path,
    order: int,
    points: NDArray[np.float64],
    cells: dict[int, Indices],
    sides: dict[str, Indices],
) -> None:
    dimensions = 3 if 8 in cells else 2
    groups = [(2 * dimensions - 2, tag, nodes) for tag, nodes in enumerate(sides.values(), 2)]
    groups += [(corners, 1, nodes) for corners, nodes in cells.items()]

    def records() -> Iterator[str]:
        for corners, tag, nodes in groups:
            prefix = f"{GMSH_TYPES[corners][order - 1]} 2 {tag} {tag} "
            yield from (prefix + " ".join(map(str, row)) for row in (nodes + 1).tolist())

    with path.open("w") as file:
        file.write("$MeshFormat\n2.2 0 8\n$EndMeshFormat\n")
        file.write(f'$PhysicalNames\n{len(sides) + 1}\n{dimensions} 1 "fluid"\n')
        file.writelines(f'{dimensions - 1} {tag} "{name}"\n' for tag, name in enumerate(sides, 2))
        file.write(f"$EndPhysicalNames\n$Nodes\n{len(points)}\n")
        rows = enumerate(points.tolist(), 1)
        file.writelines(f"{tag} {x!r} {y!r} {z or 0!r}\n" for tag, (x, y, z) in rows)
        file.write(f"$EndNodes\n$Elements\n{sum(len(nodes) for _, _, nodes in groups)}\n")
        file.writelines(f"{tag} {record}\n" for tag, record in enumerate(records(), 1))
        file.write("$EndElements\n")


@dataclass
class Mesh:
    order: int
    positions: Positions
    cells: dict[int, Indices]  # node numbers, by number of corners
    lines: dict[str, Indices]

    def write(self, path: Path) -> None:
        z = self.positions.ravel()
        points = np.stack([z.real, z.imag, np.zeros(z.size)], 1)
        write_gmsh(path, self.order, points, self.cells, self.lines)


@dataclass
class SolidMesh:
    order: int
    points: NDArray[np.float64]
    hexahedra: Indices
    sides: dict[str, Indices]

    def write(self, path: Path) -> None:
        write_gmsh(path, self.order, self.points, {8: self.hexahedra}, self.sides)


def grid_cells(
    numbers: Indices, order: int, split: NDArray[np.bool_], shuffle: bool
) -> dict[int, Indices]:
    """Cut a grid of nodes into quadrilaterals, and into triangles where `split` says."""
    random = np.random.default_rng(0)
    square = gmsh_lattice(4, 1)
    shapes = {
        4: np.argwhere(~split)[:, None] + square,
        3: (np.argwhere(split)[:, None] + square)[:, [0, 1, 2, 0, 2, 3]].reshape(-1, 3, 2),
    }
    cells = {}
    for corners, vertices in shapes.items():
        if shuffle:
            turn = np.arange(corners) + random.integers(corners, size=(len(vertices), 1))
            vertices = np.take_along_axis(vertices, turn[..., None] % corners, axis=1)
            vertices = random.permutation(vertices)
        sides = vertices[:, [1, -1]] - vertices[:, :1]
        nodes = order * vertices[:, :1] + gmsh_lattice(corners, order) @ sides
        cells[corners] = numbers[nodes[..., 0], nodes[..., 1]]
    return cells


def grid_lines(numbers: Indices, order: int) -> Indices:
    starts = np.arange(0, len(numbers) - 1, order)
    lines: Indices = numbers[starts[:, None] + [0, order, *range(1, order)]]
    return lines


def box(
    cells: int, shape: str = "quad", order: int = 1, periodic: bool = True, shuffle: bool = False
) -> Mesh:
    """The square [-10, 10]^2, bent inside. Its sides are periodic, or the boundary "edge"."""
    line = np.linspace(-10, 10, order * cells + 1)
    bend = np.sin(np.pi * line / 10)
    bend[[0, -1]] = 0
    positions = line[:, None] + 1j * line + (0.4 - 0.3j) * np.outer(bend, bend)

    centre = (np.arange(cells) + 0.5) / cells
    islands = np.sin(23 * centre[:, None] + 5 * centre) > np.cos(19 * centre - 7 * centre[:, None])
    split = islands if shape == "mixed" else np.full((cells, cells), shape == "tri")

    numbers = np.arange(positions.size).reshape(positions.shape)
    sides = [grid_lines(side, order) for side in (*numbers[[0, -1]], *numbers.T[[0, -1]])]
    names = [f"periodic_{pair}_{side}" for pair in "01" for side in "lr"]
    lines = dict(zip(names, sides, strict=True)) if periodic else {"edge": np.vstack(sides)}
    return Mesh(order, positions, grid_cells(numbers, order, split, shuffle), lines)


def airfoil(cells: int, order: int = 3, shuffle: bool = False) -> Mesh:
    """A C-mesh of 10 `cells` by 3 `cells` round a Joukowski airfoil, 12% thick.

    A square root unfolds the flow round a plate and its wake into a half plane; Joukowski's map
    through an offset circle then thickens the plate.
    """
    wall, wake, layers = 3 * cells * order, 2 * cells * order, 3 * cells * order
    growth = np.linspace(0, 1, wake + 1)[1:]
    half = np.concatenate([np.linspace(0, 1, wall + 1), 1 + 2 * growth / 3 + 3 * growth**3])
    height = np.linspace(1e-300, 1, layers + 1)  # not 0, which is on a branch cut
    w = np.concatenate([-half[:0:-1], half])[:, None] + 1j * (height + 3.5 * height**3)
    circle = -((np.sqrt(1 - w) * np.sqrt(1 + w) - 1j * w) ** 2)
    offset = 1.1 * circle - 0.1
    positions = (offset + 1 / offset + 2) / 4

    numbers = np.arange(positions.size).reshape(positions.shape)
    numbers[-wake - 1 :, 0] = numbers[wake::-1, 0]  # close the cut along the wake
    outside = [grid_lines(side, order) for side in (numbers[0], numbers[:, -1], numbers[-1])]
    lines = {"wall": grid_lines(numbers[wake:-wake, 0], order), "farfield": np.vstack(outside)}
    split = np.zeros((10 * cells, 3 * cells), bool)
    return Mesh(order, positions, grid_cells(numbers, order, split, shuffle), lines)


def cube_turns() -> Indices:
    """The 24 rotations of a cube."""
    signed = (
        np.diag(signs)[list(axes)]
        for signs in itertools.product((1, -1), repeat=3)
        for axes in itertools.permutations(range(3))
    )
    return np.array([turn for turn in signed if np.linalg.det(turn) > 0])


def cube(
    cells: int, order: int = 1, bend: float = 0.0, walls: str = "", shuffle: bool = False
) -> SolidMesh:
    """The cube [-pi, pi]^3, bent inside. An axis in `walls` has boundaries, such as "y0"."""
    size = order * cells + 1
    line = np.linspace(-np.pi, np.pi, size)
    wave = np.sin(line)
    wave[[0, -1]] = 0
    bulge = np.einsum("i,j,k,d->ijkd", wave, wave, wave, [1, -0.7, 0.5])
    points = np.stack(np.meshgrid(line, line, line, indexing="ij"), -1) + bend * bulge
    numbers = np.arange(size**3).reshape(size, size, size)

    random = np.random.default_rng(0)
    corners = order * np.argwhere(np.ones((cells,) * 3))
    turns = np.broadcast_to(np.eye(3, dtype=np.int64), (len(corners), 3, 3))
    if shuffle:
        corners, turns = random.permutation(corners), random.choice(cube_turns(), len(corners))
    steps = np.array([list(map(int, node)) for node in HEX_NODES.split()[: (order + 1) ** 3]])
    nodes = corners[:, None] + ((steps - 1) @ turns + 1) * order // 2

    sides = {}
    for (axis, name), end in itertools.product(enumerate("xyz"), (0, 1)):
        group = f"{name}{end}" if name in walls else f"periodic_{axis}_{'lr'[end]}"
        whole = np.zeros((cells, cells), bool)
        sides[group] = grid_cells(np.moveaxis(numbers, axis, 0)[-end], order, whole, False)[4]
    return SolidMesh(order, points.reshape(-1, 3), numbers[tuple(nodes.T)].T, sides)


def make(kind: str, cells: int, shuffle: bool = False) -> Mesh | SolidMesh:
    if kind == "hex":
        return cube(cells, shuffle=shuffle)
    if kind == "airfoil":
        return airfoil(cells, shuffle=shuffle)
    return box(cells, kind, shuffle=shuffle)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=("quad", "tri", "mixed", "airfoil", "hex"))
    parser.add_argument("cells", type=int, help="along a side; the airfoil has 30 cells^2 in all")
    parser.add_argument("output", type=Path)
    parser.add_argument("--shuffle", action="store_true", help="list the elements at random")
    args = parser.parse_args()
    make(args.kind, args.cells, args.shuffle).write(args.output)


if __name__ == "__main__":
    main()
