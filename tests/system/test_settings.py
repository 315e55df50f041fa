"""A setting is obeyed or refused, and what is harmless passes."""

import re

import h5py
import numpy as np
import pytest

import meshgen
from harness import CLOCK, ROOT, WRITER, assert_error

TAVG = "soln-plugin-tavg"


def check(case):
    return case.command("check", "mesh.msh", case.save())


@pytest.mark.parametrize(
    ("section", "key", "value", "remedy"),
    [
        ("solver", "shock-capture", "entropy-filter", "did you mean 'shock-capturing'?"),
        ("solver", "anti_alias", "flux", "did you mean 'anti-alias'?"),
        ("solver", "viscosity-law", "sutherland", "did you mean 'viscosity-correction'?"),
        ("solver", "oder", "2", "did you mean 'order'?"),
        (CLOCK, "max-dt", "1", "did you mean 'dt-max'?"),
        (TAVG, "avg_uu", "u*u", "did you mean 'avg-uu'?"),
        ("solver-source-terms", "e", "1", "did you mean 'E'?"),
        ("solver-interfaces", "anti-aliases", "flux", "'anti-alias', in [solver]"),
        ("DEFAULT", "shock-capture", "entropy-filter", "'shock-capturing', in [solver]"),
        ("solver", "precision", "single", "a key of [backend]"),
        ("constants", "precision", "single", "a key of [backend]"),
        ("constants", "anti-alias", "flux", "a key of [solver]"),
        ("constants", "shock_capturing", "entropy-filter", "'shock-capturing', in [solver]"),
        ("constants", "morigin", "(1, 2)", "a key of [soln-plugin-fluidforce]"),
        ("constants", "tstart", "0.05", "[solver-time-integrator]"),
        ("backend-openmp", "precision", "single", "a key of [backend]"),
        ("solver", "dealias", "flux", "did you mean 'anti-alias'?"),
        (WRITER, "tstart", "1", "[soln-plugin-tavg]"),
        ("solver-source-term", "rhov", "-rho", "did you mean [solver-source-terms]?"),
        ("soln-plugins-residual", "nsteps", "1", "did you mean [soln-plugin-residual]?"),
        ("gravity", "rhov", "-rho", "rhov is a key of [solver-plugin-source]"),
        ("solver-elements-quad", "vcjh-eta", "sd", "those of dg"),
        (CLOCK, "t0", "0.05", "called tstart"),
        (WRITER, "basedir", "results\nregion edge", "the indented line"),
        (WRITER, "enabled", "false", "remove the section"),
    ],
)
def test_a_setting_that_would_not_be_obeyed_is_refused(cpu_case, section, key, value, remedy):
    cpu_case.ini.remove_section("backend")
    cpu_case.ini.remove_option(CLOCK, "tstart")
    cpu_case.ini.read_dict({section: {key: value}})
    assert_error(check(cpu_case), 2, "case.ini:", f"[{section}]", remedy)


@pytest.mark.quick
def test_a_slip_is_refused_once_and_before_any_file(cpu_case):
    cpu_case.set("backend", precison="single")
    assert_error(cpu_case.launch(ranks=2), 2, "did you mean 'precision'?")
    assert not cpu_case.solutions()


def test_an_adiabatic_wall_cannot_move(cpu_case):
    cpu_case.use(meshgen.box(2, periodic=False))
    cpu_case.set("solver", system="navier-stokes")
    cpu_case.set("solver-interfaces", ldg_beta=0.5, ldg_tau=0.1)
    cpu_case.set("constants", mu=0.01, Pr=0.7)
    cpu_case.set("soln-bcs-edge", type="no-slp-adia-wall", u=0.0)
    assert check(cpu_case).returncode == 0
    cpu_case.set("soln-bcs-edge", u=0.3)
    assert_error(check(cpu_case), 2, "[soln-bcs-edge] u", "no-slp-isot-wall")


def test_a_constant_that_is_used_may_have_the_name_of_a_key(cpu_case):
    cpu_case.ini.remove_option(CLOCK, "tstart")
    cpu_case.set("constants", tstart=5, nsteps=9)
    cpu_case.set("solver-source-terms", rhou="0.01*tanh(t - tstart)")
    assert check(cpu_case).returncode == 0


def test_a_required_key_among_the_constants_is_pointed_out(cpu_case):
    cpu_case.ini.remove_option("solver", "order")
    cpu_case.set("constants", order=3)
    assert_error(check(cpu_case), 2, "'order' is missing", "the one in [constants]")


def test_the_pi_controller_has_no_tolerance_for_each_variable(cpu_case):
    cpu_case.set(CLOCK, scheme="rk45", atol=1e-6, rtol=1e-6, atol_rho=1e-9)
    assert check(cpu_case).returncode == 0
    cpu_case.set(CLOCK, controller="pi")
    assert_error(check(cpu_case), 2, "atol-rho", "atol serves")


def test_the_output_section_of_pyfr_1_is_named(cpu_case):
    cpu_case.ini.remove_option(CLOCK, "tend")
    cpu_case.set("soln-output", times="range(0, 1, 3)")
    assert_error(check(cpu_case), 2, "[soln-output]", "tend", "[soln-plugin-writer]")


def test_an_incompressible_case_is_refused_for_its_system(cpu_case):
    cpu_case.ini.remove_option("constants", "gamma")
    cpu_case.set("solver", system="ac-euler")
    assert_error(check(cpu_case), 2, "does not support 'ac-euler'")


def test_harmless_leftovers_pass_in_silence(cpu_case):
    cpu_case.use(meshgen.box(4, "quad"))
    cpu_case.set(CLOCK, dt=0.05, t0=0, pseudo_dt=1)
    cpu_case.set("constants", alpha=2, dt=1, cfl=3, ac_zeta=2.5, Gamma=2, p_ref=1)
    cpu_case.set("soln-ics", w=0, quad_deg=6, quad_deg_tri=7, quad_pts_tri="williams-shunn")
    cpu_case.set("solver-source-terms", rho=0, rhow=0)
    cpu_case.set("solver-elements-quad", vcjh_eta="dg", quad_deg=9)
    cpu_case.set("solver-elements-tri", vcjh_eta="sd")
    cpu_case.set("solver-elements-hex", soln_pts="gauss-legendre")
    cpu_case.set("solver-elements-hex-mg-p1", soln_pts="gauss-legendre")
    cpu_case.set("soln-plugin-nancheck", enabled="yes")
    result = check(cpu_case)
    assert (result.returncode, result.stderr) == (0, "")


@pytest.mark.parametrize(
    ("section", "key", "reason"),
    [
        ("solver", "project-code", "no such key"),
        ("notes", "author", "no such section"),
        ("mesh", "file", "no such section"),
        ("soln-bcs-flap", "type", "no such boundary"),
        ("solver-entropy-filter", "e-tol", "without shock-capturing = entropy-filter"),
        ("soln-filter", "alpha", "without nsteps"),
        (CLOCK, "atol", "without controller = pi"),
    ],
)
def test_a_setting_that_asks_for_nothing_warns(cpu_case, section, key, reason):
    cpu_case.ini.remove_option(CLOCK, "controller")
    cpu_case.set(section, **{key: 1})
    result = check(cpu_case)
    assert result.returncode == 0
    assert re.search(rf"\[{section}\].* is not used.*{reason}", result.stderr)


def test_every_key_in_the_manual_is_known_wherever_it_stands(cpu_case):
    """This fails for a key that is missing from src/solver/vocabulary.cpp."""
    pages = "".join((ROOT / "docs" / f"{p}.md").read_text() for p in ("configuration", "plugins"))
    cells = re.findall(r"^\| Key \|.*\n((?:\|.*\n)+)", pages, re.M)
    keys = {
        k for row in "".join(cells).split("\n|") for k in re.findall("`(.*?)`", row.split("|")[0])
    }
    assert len(keys) > 40
    first = cpu_case.run()[0].path
    with h5py.File(first, "r+") as file:
        store(file, "[solver]\n", "[solver]\n" + "".join(f"{key} = 1\n" for key in keys))
    result = cpu_case.command("restart", "-b", "cpu", "mesh.msh", first)
    assert set(re.findall(r"\[solver\] (\S+): has no effect in this", result.stderr)) == keys


def store(file, old, new):
    text = file["config"][()].decode().replace(old, new)
    del file["config"]
    file["config"] = np.bytes_(text)


def test_a_stored_slip_does_not_stop_a_restart(cpu_case):
    first, last = cpu_case.run()
    last.path.unlink()
    with h5py.File(first.path, "r+") as file:
        store(file, "[solver]\n", "[solver-source-term]\nE = 1\n[solver]\nanti-aliasing = flux\n")
    result = cpu_case.command("restart", "-b", "cpu", "mesh.msh", first.path)
    assert result.returncode == 0
    assert result.stderr.count("did you mean") == 2
    assert np.array_equal(cpu_case.solutions()[-1].states(), last.states())


def test_a_solution_keeps_variables_but_not_those_of_a_command(cpu_case):
    cpu_case.set("constants", gamma="${CASE_GAMMA}")
    cpu_case.set(WRITER, post_action="true $CASE_TOKEN")
    config = cpu_case.run(env={"CASE_GAMMA": "1.3", "CASE_TOKEN": "hush"})[-1].config
    assert b"gamma = 1.3\n" in config
    assert b"hush" not in config
    assert_error(check(cpu_case), 2, "CASE_GAMMA is not set")
