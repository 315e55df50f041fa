"""The answer does not depend on how a mesh is numbered, or on how a file was saved."""

import numpy as np
import pytest

import meshgen
from harness import CLOCK, ROOT, WRITER, squall

DATA = ROOT / "tests" / "data"


def sampled(case, **options):
    """The solution at fixed points, after a few steps."""
    points = np.random.default_rng(1).uniform(-1.9, 1.9, (20, 2)).tolist()
    case.set("soln-plugin-sampler", nsteps=10, file="s", samp_pts=points)
    case.set(CLOCK, dt=0.01, tend=0.1)
    case.run(**options)
    return np.array(list(case.table("s.csv").values()))


@pytest.mark.parametrize(
    "name", ["binary-41-partitioned", "binary-22-parametric", "ascii-22-serendipity"]
)
def test_forms_of_one_gmsh_mesh(cpu_case, name):
    cpu_case.set("soln-bcs-wall", type="slp-adia-wall")
    cpu_case.set("soln-ics", rho="1 + 0.1*sin(pi*x/4)", u=0.5, v=0, p=1)
    plain = sampled(cpu_case, mesh=DATA / "ascii-41.msh")
    assert np.abs(sampled(cpu_case, mesh=DATA / f"{name}.msh") - plain).max() < 1e-12
    assert "as periodic" in cpu_case.result.stdout


def disguise(mesh, random):
    """Renumber the nodes and elements, start each from any corner, and turn half of them over."""
    numbers = random.permutation(mesh.positions.size)
    positions = np.empty(mesh.positions.size, complex)
    positions[numbers] = mesh.positions.ravel()

    def reorder(cell, corners):
        ring = np.arange(corners)
        if random.random() < 0.5:
            turned, edges = -ring, -ring - 1
        else:
            turned, edges = ring, ring
        shift = random.integers(corners)
        return cell[
            [*(turned + shift) % corners, *corners + (edges + shift) % corners, 8][: len(cell)]
        ]

    cells = {
        corners: numbers[[reorder(cell, corners) for cell in random.permutation(block)]]
        for corners, block in mesh.cells.items()
    }
    lines = {name: numbers[random.permutation(block)] for name, block in mesh.lines.items()}
    return meshgen.Mesh(2, positions, cells, lines)


@pytest.mark.parametrize("seed", range(4))
def test_renumbering_rotating_and_turning_over(cpu_case, seed):
    mesh = meshgen.box(7, "mixed", 2, periodic=seed % 2 == 0)
    if seed % 2:
        cpu_case.set("soln-bcs-edge", type="char-riem-inv", rho=1, u=1, v=0.1, p=1)
    cpu_case.use(mesh)
    plain = sampled(cpu_case)
    cpu_case.use(disguise(mesh, np.random.default_rng(seed)))
    assert np.abs(sampled(cpu_case) - plain).max() < 1e-12
    assert "turned over" in cpu_case.result.stdout


@pytest.mark.parametrize("config", sorted((ROOT / "configs").glob("*.ini")), ids=lambda p: p.stem)
def test_shipped_configs_as_windows_saves_them(cpu_case, config):
    """With a byte-order mark, CRLF, trailing blanks, tabs and no end to the last line."""
    cpu_case.load(config.stem)
    mesh = next(word for word in config.read_text().split() if word.endswith(".msh"))
    lines = config.read_text().splitlines()
    lines = ["tend = 0" if line.startswith("tend") else line for line in lines]
    if WRITER not in cpu_case.ini:
        lines += [f"[{WRITER}]", "dt-out = 1", "basename = out"]
    saved = "\ufeff" + " \t\r\n".join(line.replace(" = ", "\t=\t") for line in lines)

    results = []
    for text in ("\n".join(lines) + "\n", saved):
        (cpu_case.folder / "case.ini").write_bytes(text.encode())
        result = squall("run", "-b", "cpu", ROOT / mesh, "case.ini", cwd=cpu_case.folder)
        assert result.returncode == 0, result.stderr
        (solution,) = cpu_case.solutions()
        results.append((solution.config, solution.states().tobytes()))
        solution.path.unlink()
    assert results[0] == results[1]
