"""The Navier-Stokes equations."""

import json

import h5py
import numpy as np
import pytest

import meshgen
from harness import CLOCK, ROOT, WRITER, assert_error

MU, PRANDTL = 0.3, 0.72
WALLS = {
    "adiabatic": {"type": "no-slp-adia-wall"},
    "isothermal": {"type": "no-slp-isot-wall", "cpTw": 3.4, "u": "0.1*sin(9*t)"},
    "open": {"type": "char-riem-inv", "rho": 1, "u": 1, "v": 0, "p": 1},
    "slip": {"type": "slp-adia-wall"},
}


def viscous(case, beta=0.5):
    case.set("solver", system="navier-stokes")
    case.set("constants", mu=MU, Pr=PRANDTL, cpTref=3, cpTs=1.2)
    case.set("solver-interfaces", ldg_beta=beta, ldg_tau=0.1)


def walled(case, beta, wall):
    viscous(case, beta)
    case.use(meshgen.box(12, "mixed", 3, periodic=False, shuffle=True))
    case.set("soln-bcs-edge", **WALLS[wall])
    case.set(CLOCK, dt=0.0005, tend=0.01)


@pytest.mark.parametrize(
    ("order", "beta", "wall", "flux_points", "law"),
    [
        (0, 0.5, "open", "gauss-legendre", "none"),
        (1, 0, "slip", "gauss-legendre", "sutherland"),
        (2, -0.5, "isothermal", "gauss-legendre-lobatto", "none"),
        (3, 0.5, "adiabatic", "gauss-legendre", "none"),
        (5, 0.2, "isothermal", "gauss-legendre", "sutherland"),
    ],
)
def test_fused_against_matrix(case, order, beta, wall, flux_points, law):
    walled(case, beta, wall)
    case.set("solver", order=order, viscosity_correction=law)
    case.set("solver-interfaces-line", flux_pts=flux_points)
    case.set(WRITER, write_gradients=True)
    results = []
    for kernels in ("fused", "matrix"):
        case.set("backend", kernels=kernels)
        results.append(case.run()[-1].states())
    difference = np.abs(results[0] - results[1])
    assert difference[:4].max() < 2e-12
    assert difference[4:].max() < 1e-10


@pytest.mark.quick
def test_single_precision(case):
    walled(case, 0.5, "adiabatic")
    double = case.run()[-1].states()
    case.set("backend", precision="single")
    assert np.abs(case.run()[-1].states() - double).max() < 2e-5


@pytest.mark.parametrize(
    ("beta", "wall", "shocks"), [(0.5, "adiabatic", "entropy-filter"), (0.1, "open", "none")]
)
def test_same_bits_on_any_ranks_and_across_a_restart(case, beta, wall, shocks):
    walled(case, beta, wall)
    case.set("solver", shock_capturing=shocks)
    case.set(WRITER, dt_out=0.005, basename="flow-{n}", write_gradients=True)
    case.set("soln-plugin-fluidforce-edge", nsteps=3, file="forces", morigin="(1, 2)")
    case.set("soln-plugin-residual", nsteps=4, file="residual")

    def results():
        tables = [(case.folder / f"{name}.csv").read_text() for name in ("forces", "residual")]
        return case.solutions()[-1].states().tobytes(), tables

    case.run()
    alone = results()
    _, middle, last = case.run(ranks=3)
    assert results() == alone
    last.path.unlink()
    case.output("restart", "-b", case.backend, "mesh.msh", middle.path, ranks=2)
    assert results() == alone


@pytest.mark.parametrize(
    ("order", "anti_alias"), [(2, "none"), (3, "none"), (2, "flux, surf-flux")]
)
def test_order_of_a_manufactured_solution(case, order, anti_alias):
    case.load("manufactured")
    case.set("solver", order=order, anti_alias=anti_alias)
    case.set(CLOCK, controller="none", dt=0.002, tend=0.4)
    errors = []
    for cells in (10, 20):
        case.use(meshgen.box(cells, "mixed", 2))
        case.run()
        errors.append(case.table("manufactured.csv")["int-error"][-1])
    assert np.log2(errors[0] / errors[1]) > order + 0.7


def channel(shape):
    mesh = meshgen.box(4, shape)
    mesh.lines["bottom"], mesh.lines["top"] = (mesh.lines.pop(f"periodic_1_{s}") for s in "lr")
    return mesh


def shear(case):
    """u = y/20 between walls at y = -10 and 10, heated by its own friction. It is steady."""
    viscous(case)
    case.use(channel("mixed"))
    case.set("solver", order=5)
    heat = f"(3.5 + {PRANDTL}*(100 - y*y)/800)"
    case.set("soln-ics", rho=f"3.5/{heat}", u="y/20", v=0, p=1)
    for name, speed in (("bottom", -0.5), ("top", 0.5)):
        case.set(f"soln-bcs-{name}", type="no-slp-isot-wall", cpTw=3.5, u=speed)
    case.set(CLOCK, dt=0.005, tend=1)
    case.set(WRITER, dt_out=1)


def test_couette_flow_in_every_plugin(case):
    shear(case)
    reference = {"ref_rho": 1, "ref_u": 2, "ref_v": 0, "ref_length": 1}
    case.set("soln-plugin-fluidforce-bottom", nsteps=50, file="f", morigin="(0, 0)", **reference)
    case.set("soln-plugin-integrate", nsteps=50, file="i", int_spin="grad_v_x - grad_u_y")
    case.set("soln-plugin-sampler", nsteps=50, file="s", samp_pts="[(1, 4)]", sample_gradients=True)
    case.set("soln-plugin-tavg", nsteps=50, dt_out=1, basename="mean", avg_shear="grad_u_y")
    case.set(WRITER, write_gradients=True)
    first, last = case.run()
    assert np.abs(last.states() - first.states())[:4].max() < 1e-7

    forces = {name: column[-1] for name, column in case.table("f.csv").items()}
    assert list(forces) == ["t", "px", "py", "mpz", "vx", "vy", "mvz", "cl", "cd", "cm"]
    assert [forces[name] for name in ("vx", "vy", "mvz", "cd")] == pytest.approx(
        [MU, 0, 10 * MU, MU / 2], abs=1e-5
    )
    assert case.table("i.csv")["int-spin"][-1] == pytest.approx(-20)
    samples = {name: column[-1] for name, column in case.table("s.csv").items()}
    slope = samples["rho"] ** 2 * PRANDTL * 4 / 400 / 3.5
    assert [samples[f"grad_{name}"] for name in ("rho_y", "u_x", "u_y", "p_y")] == pytest.approx(
        [slope, 0, 0.05, 0], abs=1e-6
    )
    with h5py.File(case.folder / "mean.pyfrs") as file:
        assert np.abs(file["tavg/p5-tri"][()] - 0.05).max() < 1e-6
    fields = dict(zip(last.stats["data"]["fields"].split(","), last.states(), strict=True))
    of_u = fields["grad_rhou_y"] - fields["rhou"] / fields["rho"] * fields["grad_rho_y"]
    assert np.abs(of_u / fields["rho"] - 0.05).max() < 1e-6


def couette_answer(y, speed, cold, hot, viscosity):
    """The speed and enthalpy at heights y, and the stress, above a cold wall at rest.

    The stress is uniform, so the energy equation makes the enthalpy a parabola in u, whatever the
    viscosity (White, Viscous Fluid Flow, chapter 3). Then dy/du = viscosity/stress gives y.
    """
    u = np.linspace(0, speed, 10_001)
    enthalpy = cold + (hot - cold) * u / speed + PRANDTL * u * (speed - u) / 2
    mu = viscosity(enthalpy)
    integral = np.append(0, np.cumsum((mu[1:] + mu[:-1]) / 2 * np.diff(u)))
    stress = integral[-1] / 20
    heights = integral / stress - 10
    return np.interp(y, heights, u), np.interp(y, heights, enthalpy), stress


@pytest.mark.parametrize("law", ["sutherland", "none"])
def test_couette_flow_settles_to_the_profile_of_its_viscosity_law(case, law):
    """The run must also miss the other law's answer, so the test can tell them apart."""
    speed, cold, hot, mu, reference, constant = 1, 3, 4.5, 2, 3.2, 2
    viscosities = {
        "sutherland": lambda h: mu
        * (h / reference) ** 1.5
        * (reference + constant)
        / (h + constant),
        "none": lambda h: np.full_like(h, mu),
    }
    mesh = channel("quad")
    # Wide elements allow longer steps. The profile is steepest at the cold wall.
    heights = np.array([-10, -5.8, -1, 4.3, 10])
    mesh.positions = np.add.outer(np.linspace(-100, 100, 5), 1j * heights)
    case.use(mesh)
    viscous(case)
    case.set("solver", order=4, viscosity_correction=law)
    case.set("constants", mu=mu, cpTref=reference, cpTs=constant)
    case.set("soln-ics", rho=f"3.5/({cold} + {hot - cold}*(y + 10)/20)", v=0, p=1)
    case.set("soln-ics", u=f"{speed}*(y + 10)/20")
    case.set("soln-bcs-bottom", type="no-slp-isot-wall", cpTw=cold)
    case.set("soln-bcs-top", type="no-slp-isot-wall", cpTw=hot, u=speed)
    case.set("soln-plugin-fluidforce-bottom", nsteps=100, file="forces")
    case.set(CLOCK, scheme="tvd-rk3", controller="cfl", cfl_nsteps=100, tend=150)
    case.ini.remove_option(CLOCK, "dt")
    case.set(WRITER, dt_out=150)
    last = case.run()[-1]

    rho, rhou, rhov, energy = last.states()
    enthalpy = 1.4 * (energy - (rhou**2 + rhov**2) / (2 * rho)) / rho
    found = (rhou / rho, enthalpy, case.table("forces.csv")["vx"][-1] / 200)
    y = case.quadrature(last)[0].imag
    for name, viscosity in viscosities.items():
        exact = couette_answer(y, speed, cold, hot, viscosity)
        errors = [np.abs(a - b).max() / np.max(b) for a, b in zip(found, exact, strict=True)]
        if name == law:
            assert np.max(errors) < 1e-4
        else:
            assert np.min(errors) > 1e-2


@pytest.mark.parametrize("has_gradients", [False, True])
def test_skin_friction(cpu_case, has_gradients):
    shear(cpu_case)
    cpu_case.set(CLOCK, tend=0)
    cpu_case.set(WRITER, write_gradients=has_gradients)
    (solution,) = cpu_case.run()
    for name, sign in (("bottom", 1), ("top", -1)):
        words = ["mesh.msh", solution.path, "wall.csv", name, "--free-stream", "1,2,0,1"]
        cpu_case.output("export", "boundary", *words)
        wall = cpu_case.table("wall.csv")
        assert wall["tau"] == pytest.approx(sign * MU / 20, rel=1e-4)
        assert wall["cf"] == pytest.approx(wall["tau"] / 2)


def test_skin_friction_across_the_stream_is_positive_to_its_left(cpu_case):
    shear(cpu_case)
    cpu_case.set(CLOCK, tend=0)
    (solution,) = cpu_case.run()
    for stream, sign in ("1,0,-2,1", 1), ("1,1e-9,2,1", -1), ("1,-1e-9,2,1", -1):
        words = ["mesh.msh", solution.path, "wall.csv", "bottom", "--free-stream", stream]
        cpu_case.output("export", "boundary", *words)
        assert cpu_case.table("wall.csv")["tau"] == pytest.approx(sign * MU / 20, rel=1e-4)


@pytest.mark.parametrize(("wall", "kernels"), [("adiabatic", "auto"), ("isothermal", "matrix")])
def test_skin_friction_needs_no_stored_gradients(cpu_case, wall, kernels):
    """The flow starts impulsively, so the jump at the wall makes most of the gradient."""
    walled(cpu_case, 0.5, wall)
    cpu_case.set("backend", kernels=kernels)
    stresses = []
    for has_gradients in (True, False):
        cpu_case.set(WRITER, write_gradients=has_gradients)
        last = cpu_case.run(ranks=2)[-1]
        cpu_case.output("export", "boundary", "mesh.msh", last.path, "wall.csv")
        stresses.append(cpu_case.table("wall.csv")["tau"])
    assert np.abs(stresses[0]).max() > 1
    assert stresses[1] == pytest.approx(stresses[0], abs=1e-9)


def test_a_region_without_gradients_has_no_skin_friction(cpu_case):
    walled(cpu_case, 0.5, "adiabatic")
    cpu_case.set(WRITER, region="edge", basename="rim-{n}")
    cpu_case.run()
    result = cpu_case.command("export", "boundary", "mesh.msh", "rim-0.pyfrs", "wall.csv")
    assert "write-gradients" in result.stderr
    assert list(cpu_case.table("wall.csv")) == ["x", "y", "p"]


def test_adiabatic_walls_keep_mass_and_energy(case):
    viscous(case)
    case.use(meshgen.box(6, "mixed", periodic=False))
    case.set("soln-bcs-edge", type="no-slp-adia-wall")
    case.set(CLOCK, tend=2)
    first, last = case.run()
    _, weights = case.quadrature(first)
    change = (last.states() - first.states()) @ weights
    assert np.abs(change[[0, 3]]).max() < 1e-10
    assert abs(change[1]) > 1


@pytest.mark.parametrize("controller", ["cfl", "local-cfl"])
def test_controllers_respect_the_viscous_limit(case, controller):
    viscous(case)
    case.set("constants", mu=5, strength=1)
    case.set(CLOCK, controller=controller, dt=0.002, tend=0.5)
    if controller == "local-cfl":
        case.set(CLOCK, residual_drop="none")
    first, last = case.run()
    assert np.ptp(last.states()[2]) < np.ptp(first.states()[2])


@pytest.mark.parametrize("shape", ["quad", "tri"])
def test_the_stable_step_of_a_viscous_flow(cpu_case, shape):
    viscous(cpu_case)
    cpu_case.use(meshgen.box(6, shape))
    cpu_case.set("constants", mu=20, strength=1)
    report = cpu_case.output("check", "--json", "mesh.msh", cpu_case.save())
    stable = json.loads(report)["step"]["stable"]
    for share, code in [(0.9, 0), (2, 3)]:
        cpu_case.set(CLOCK, dt=share * stable, tend=500 * stable)
        assert cpu_case.launch().returncode == code


@pytest.mark.parametrize("kernels", ["fused", "matrix"])
@pytest.mark.parametrize(("mu", "artificial", "end"), [(1, 0, 10), (30, 0, 0.5), (0.01, 30, 0.5)])
def test_thin_viscous_elements_are_stable_at_a_slip_wall(case, kernels, mu, artificial, end):
    viscous(case)
    case.use(meshgen.box(4, "mixed", periodic=False))
    case.set("backend", kernels=kernels)
    case.set("constants", mu=mu)
    case.set("soln-bcs-edge", type="slp-adia-wall")
    case.set("soln-ics", rho=1, u="0.01*sin(x + y/3)", v="0.01*cos(x + y)", p=1)
    if artificial:
        case.set("solver", shock_capturing="artificial-viscosity")
        case.set("solver-artificial-viscosity", max_artvisc=artificial, s0=1e-40, kappa=1)
    case.set(CLOCK, controller="cfl", tend=end)
    case.set(WRITER, dt_out=end)
    first, last = case.run()
    assert np.abs(last.states()[1:3]).max() < 0.3 * np.abs(first.states()[1:3]).max()
    weights = case.quadrature(last)[1]
    assert weights @ last.states()[3] == pytest.approx(weights @ first.states()[3], rel=1e-13)


@pytest.mark.parametrize(
    ("name", "mesh", "table", "end"),
    [
        ("cylinder", "cylinder", "cylinder", 0.05),
        ("naca0012-laminar", "naca0012-laminar", "laminar", 1),
    ],
)
def test_shipped_bodies_feel_friction(case, name, mesh, table, end):
    case.load(name)
    case.set(CLOCK, tend=end)
    if case.ini[CLOCK]["controller"] == "steady":
        case.set(CLOCK, residual_drop="none")
    case.run(mesh=ROOT / "meshes" / f"{mesh}.msh")
    forces = case.table(f"{table}-forces.csv")
    assert forces["vx"][-1] > 20 * abs(forces["vy"][-1])


@pytest.mark.parametrize(
    ("section", "key"),
    [
        ("constants", "mu"),
        ("constants", "Pr"),
        ("constants", "cpTs"),
        ("solver-interfaces", "ldg-beta"),
        ("soln-bcs-edge", "cpTw"),
    ],
)
def test_a_missing_key_is_named(cpu_case, section, key):
    walled(cpu_case, 0.5, "isothermal")
    cpu_case.set("solver", viscosity_correction="sutherland")
    cpu_case.ini.remove_option(section, key)
    assert_error(cpu_case.launch(), 2, section, key)


@pytest.mark.parametrize("kernels", ["fused", "matrix"])
@pytest.mark.parametrize("solver", ["hll", "hllc", "roe", "roem", "exact"])
def test_no_mass_crosses_an_isothermal_wall(case, solver, kernels):
    case.use(meshgen.box(4, "mixed", periodic=False))
    case.set("backend", kernels=kernels)
    case.set("constants", mu=0.05, Pr=0.72)
    case.set("solver", system="navier-stokes", order=2)
    case.set("solver-interfaces", riemann_solver=solver, ldg_beta=0.5, ldg_tau=0.1)
    case.set("soln-bcs-edge", type="no-slp-isot-wall", cpTw=5)
    case.set("soln-ics", rho=1, u=0.1, v=0, p=1)
    first, last = case.run()
    _, weights = case.quadrature(first)
    assert last.states()[0] @ weights == pytest.approx(first.states()[0] @ weights, rel=1e-13)
    assert last.states()[3] @ weights > first.states()[3] @ weights + 0.1
