"""The answer does not depend on how a mesh is numbered, or on how a file was saved."""

import numpy as np
import pytest

import meshgen
from harness import CLOCK, DATA, ROOT, WRITER, squall


def sampled(case, **options):
    """The solution at fixed points, after a few steps."""
    points = np.random.default_rng(1).uniform(-1.9, 1.9, (20, 2)).tolist()
    case.set("soln-plugin-sampler", nsteps=10, file="s", samp_pts=points)
    case.set(CLOCK, dt=0.01, tend=0.1)
    case.run(**options)
    return np.array(list(case.table("s.csv").values()))


@pytest.mark.quick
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
    no_steps = {"tend": "tend = 0", "residual-drop": "residual-drop = none"}
    lines = [no_steps.get(line.partition(" ")[0], line) for line in lines]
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


def test_settings_of_other_back_ends_get_one_line(cpu_case):
    cpu_case.set(CLOCK, dt=0.05)
    cpu_case.set("backend-openmp", cc="gcc")
    cpu_case.set("backend", rank_allocator="linear")
    cpu_case.run()
    (line,) = [line for line in cpu_case.result.stdout.splitlines() if "passed over" in line]
    assert "[backend-openmp]" in line
    assert "rank-allocator" in line
    assert not cpu_case.result.stderr


def test_listed_points_serve_as_a_family_does(cpu_case):
    cpu_case.set("solver", order=1)
    expected = cpu_case.run()[-1]
    cpu_case.set("solver-interfaces-line", flux_pts=f"[({-(3**-0.5)},), ({3**-0.5},)]")
    for shape, points in expected.points.items():
        cpu_case.set(f"solver-elements-{shape}", soln_pts=list(map(tuple, points.tolist())))
    assert np.abs(cpu_case.run()[-1].states() - expected.states()).max() < 1e-13


@pytest.mark.parametrize("seed", range(2))
def test_random_expressions_agree_between_the_gpu_and_the_cpu(gpu_case, seed):
    random = np.random.default_rng(seed)
    forms = ["sin({})", "tanh({})*{}", "hypot({}, {})", "({} - {})", "atan2({}, 2 + abs({}))"]
    forms += ["exp(cos({}))", "max({}, {})", "{}/(1 + pow({}, 2))", "log1p(abs({}))", "erf(-{})"]

    def expression(depth):
        if depth == 0:
            return random.choice(["x", "y", "t", "rho", "u", "p", "0.3", "pi"])
        return random.choice(forms).format(expression(depth - 1), expression(depth - 1))

    terms = {f"int_{i}": expression(3) for i in range(30)}
    gpu_case.set("soln-plugin-integrate", nsteps=5, file="terms", **terms)
    tables = []
    for gpu_case.backend in ("cuda", "cpu"):
        gpu_case.run()
        tables.append(np.array(list(gpu_case.table("terms.csv").values())))
    assert tables[0] == pytest.approx(tables[1], rel=1e-11, abs=1e-10)
