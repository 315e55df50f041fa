"""Three dimensions: the numerics, the kernel paths, the ranks and the commands."""

import h5py
import numpy as np
import pytest

import meshgen
from harness import CLOCK, WRITER, assert_error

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


@pytest.mark.parametrize("order", [0, 1, 2, 4])
def test_a_uniform_flow_stays_so_on_a_curved_mesh(case, order):
    first, last = load(case, meshgen.cube(3, 2, 0.4, shuffle=True), STREAM, order=order).run()
    np.testing.assert_allclose(last.states(), first.states(), rtol=0, atol=2e-13)


@pytest.mark.parametrize("order", [1, 2, 3])
def test_a_wave_converges_at_the_design_order(case, order):
    def error(cells):
        mesh = meshgen.cube(cells, shuffle=True)
        load(case, mesh, STREAM | {"rho": "1 + 0.2*sin(x + y + z)"}, system="euler", order=order)
        case.set(CLOCK, dt=0.01, tend=4)
        last = case.run()[-1]
        exact = 1 + 0.2 * np.sin(positions(mesh, last).sum(0) - 0.4 * last.time)
        return np.sqrt(np.mean((last.states()[0] - exact) ** 2))

    assert np.log2(error(5) / error(10)) > order + 0.75


def use_artificial_viscosity(case):
    case.set("solver", shock_capturing="artificial-viscosity")
    case.set("solver-artificial-viscosity", max_artvisc=0.02, s0=1e-3, kappa=4)


def use_entropy_filter(case, formulation="linearised"):
    """The floors lie above the troughs of the waves, so some elements are filtered."""
    case.set("solver", shock_capturing="entropy-filter")
    case.set("solver-entropy-filter", d_min=0.83, p_min=1.83, formulation=formulation)


def use_filter_on_lobatto_points(case):
    use_entropy_filter(case, "nonlinear")
    case.set("solver-elements-hex", soln_pts="gauss-legendre-lobatto")
    case.set("solver-interfaces-quad", flux_pts="gauss-legendre-lobatto")


VARIANTS = {
    "filter": ({"order": 3}, use_entropy_filter),
    "filter-p1": ({"system": "euler", "order": 1}, use_entropy_filter),
    "filter-p4": ({"system": "euler", "order": 4}, use_entropy_filter),
    "filter-lobatto": ({"order": 2}, use_filter_on_lobatto_points),
    "euler-p1": ({"system": "euler", "order": 1}, lambda case: None),
    "euler-p6": ({"system": "euler", "order": 6}, lambda case: None),
    "straight": ({"mesh_order": 1}, lambda case: None),
    "beta": ({"order": 2}, lambda case: case.set("solver-interfaces", ldg_beta=0.2)),
    "right": ({"order": 4}, lambda case: case.set("solver-interfaces", ldg_beta=-0.5)),
    "exact": ({"order": 5}, lambda case: case.set("solver-interfaces", riemann_solver="exact")),
    "artificial": ({"order": 3}, use_artificial_viscosity),
    "pi": ({}, lambda case: case.set(CLOCK, scheme="rk45", controller="pi", atol=1e-6, rtol=1e-6)),
    "cfl": ({"order": 2}, lambda case: case.set(CLOCK, controller="cfl", tend=0.1)),
}


def variant(case, name):
    solver, change = VARIANTS[name]
    change(channel(case, **solver))
    return case


@pytest.mark.parametrize("name", VARIANTS)
def test_the_fused_kernels_agree_with_the_matrix_path(case, name):
    variant(case, name).set("backend", kernels="fused")
    first, fused = case.run()
    case.set("backend", kernels="matrix")
    np.testing.assert_allclose(fused.states(), case.run()[-1].states(), rtol=0, atol=1e-11)
    assert np.abs(fused.states() - first.states()).max() > 1e-3


@pytest.mark.parametrize("name", ["euler-p1", "beta", "artificial", "pi", "filter"])
def test_the_bits_do_not_depend_on_the_ranks(case, name):
    alone = variant(case, name).run()[-1]
    np.testing.assert_array_equal(case.run(ranks=3)[-1].states(), alone.states())


def test_the_numbering_of_an_element_does_not_matter(cpu_case):
    def sorted_density(shuffle):
        load(cpu_case, meshgen.cube(3, 2, 0.3, shuffle=shuffle), order=2)
        cpu_case.set("solver-interfaces", ldg_beta=0)
        return np.sort(cpu_case.run()[-1].states()[0])

    np.testing.assert_allclose(sorted_density(True), sorted_density(False), rtol=0, atol=1e-12)


def test_a_restart_from_a_partitioned_mesh_has_the_same_bits(cpu_case):
    channel(cpu_case, order=2).set(WRITER, dt_out=0.004)
    _, middle, *_, last = cpu_case.run()
    cpu_case.output("import", "mesh.msh", "mesh.pyfrm")
    cpu_case.output("partition", "add", "mesh.pyfrm", 2)
    last.path.unlink()
    cpu_case.output("restart", "-b", "cpu", "mesh.pyfrm", middle.path, ranks=2)
    np.testing.assert_array_equal(cpu_case.solutions()[-1].states(), last.states())
    with h5py.File(last.path) as file:
        assert file["soln/p2-hex"].shape == (27, 5, 27)


def test_boundaries_are_exported_as_quadrilaterals(cpu_case):
    last = channel(cpu_case, order=2).run()[-1]
    for names, cells in ([], 18), (["z0"], 9):
        cpu_case.output("export", "boundary", "mesh.msh", last.path, "wall.vtu", *names)
        counts = f'NumberOfPoints="{9 * cells}" NumberOfCells="{cells}"'
        assert counts.encode() in (cpu_case.folder / "wall.vtu").read_bytes()
    refused = cpu_case.command("export", "boundary", "mesh.msh", last.path, "wall.csv")
    assert_error(refused, 2, "must end in .vtu")


def test_a_slice_shows_its_own_plane(cpu_case):
    flow = STREAM | {"rho": "2 + 0.2*y"}
    first = load(cpu_case, meshgen.cube(4, shuffle=True), flow, order=1).run()[0]

    def draw(plane, *flags):
        return cpu_case.command("plot", "mesh.msh", first.path, "a.png", "--slice", plane, *flags)

    def size(plane):
        assert draw(plane, "--range", 1, 3).returncode == 0
        return (cpu_case.folder / "a.png").stat().st_size

    assert size("y=0") < size("x=0")  # One colour packs better than a ramp.
    assert_error(draw("y=4"), 2, "no finite value")
    assert_error(draw("r=1"), 2, "expected a plane")


def test_what_stays_in_two_dimensions_is_refused(cpu_case):
    channel(cpu_case).set(CLOCK, controller="steady")
    assert_error(cpu_case.launch(), 2, "steady", "local-cfl")
