"""Three dimensions: the numerics, the kernel paths and the ranks."""

import numpy as np
import pytest

import meshgen
from harness import CLOCK
from solids import STREAM, channel, load, positions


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


def use_large_rule(case):
    use_artificial_viscosity(case)
    case.set("solver-elements-hex", quad_deg=9, quad_pts="gauss-legendre-lobatto")


VARIANTS = {
    "rule": ({"anti_alias": "flux"}, lambda case: None),
    "rule-p1": ({"anti_alias": "flux", "system": "euler", "order": 1}, lambda case: None),
    "rule-p4": ({"anti_alias": "flux", "mesh_order": 1, "order": 4}, lambda case: None),
    "rule-large": ({"anti_alias": "flux", "order": 2}, use_large_rule),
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


@pytest.mark.parametrize("name", ["euler-p1", "beta", "artificial", "pi", "filter", "rule"])
def test_the_bits_do_not_depend_on_the_ranks(case, name):
    alone = variant(case, name).run()[-1]
    np.testing.assert_array_equal(case.run(ranks=3)[-1].states(), alone.states())


def test_the_numbering_of_an_element_does_not_matter(cpu_case):
    def sorted_density(shuffle):
        load(cpu_case, meshgen.cube(3, 2, 0.3, shuffle=shuffle), order=2)
        cpu_case.set("solver-interfaces", ldg_beta=0)
        return np.sort(cpu_case.run()[-1].states()[0])

    np.testing.assert_allclose(sorted_density(True), sorted_density(False), rtol=0, atol=1e-12)


@pytest.mark.parametrize("mpi_type", ["standard", "direct", "cuda-aware"])
def test_each_mpi_type_gives_the_same_bits(gpu_case, mpi_type):
    alone = variant(gpu_case, "filter").run()[-1]
    gpu_case.set("backend-cuda", mpi_type=mpi_type)
    shared = gpu_case.run(ranks=3)[-1]
    if mpi_type == "cuda-aware" and "staged through host memory" in gpu_case.result.stderr:
        pytest.skip("this MPI is not CUDA-aware")
    assert shared.performance["mpi-type"] == mpi_type
    np.testing.assert_array_equal(shared.states(), alone.states())


@pytest.mark.parametrize("name", [name for name in VARIANTS if name.startswith("filter")])
def test_the_entropy_filter_keeps_the_density_above_its_floor(case, name):
    filtered = variant(case, name).run()[-1].states()[0]
    case.ini.remove_section("solver-entropy-filter")
    case.set("solver", shock_capturing="none")
    assert case.run()[-1].states()[0].min() < 0.825
    assert filtered.min() > 0.83 - 1e-12


def test_local_steps_settle_on_the_free_stream(case):
    load(case, meshgen.cube(2, 2, 0.3, "xyz", shuffle=True), system="euler", order=2)
    for side in ("x0", "x1", "y0", "y1", "z0", "z1"):
        case.set(f"soln-bcs-{side}", type="char-riem-inv", **STREAM)
    case.set("solver-interfaces", riemann_solver="rusanov")
    case.ini[CLOCK] = {"scheme": "rk4", "controller": "local-cfl", "tend": 5000}
    case.set(CLOCK, residual_drop=1e8)
    case.set("soln-plugin-writer", dt_out=1e9)
    density, *momentum, _ = case.run()[-1].states()
    np.testing.assert_allclose(density, STREAM["rho"], atol=1e-6)
    np.testing.assert_allclose(momentum[2] / density, STREAM["w"], atol=1e-6)
