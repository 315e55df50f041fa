"""Mistakes get one clear error and the right exit code, before any file is written."""

import pytest

import meshgen
from harness import CLOCK, WRITER, assert_error, squall


def assert_refused(case, result, code, *words):
    assert_error(result, code, *words)
    assert not case.solutions()


@pytest.mark.parametrize(
    ("section", "key", "value", "problem"),
    [
        ("backend", "precision", "half", "unknown value 'half'"),
        ("backend", "kernels", "fuse", "did you mean 'fused'?"),
        ("backend-cuda", "mpi-type", "gpu", "auto, standard, cuda-aware"),
        ("backend-cuda", "device-id", "first", "local-rank"),
        ("constants", "gamma", "1", "greater than 1"),
        ("constants", "strength", "2,5", "write decimals with a point"),
        ("solver", "system", "ac-euler", "does not support 'ac-euler'"),
        ("solver", "order", "9", "from 0 to 8"),
        ("solver", "anti-alias", "flux, div-flux", "unknown value 'div-flux'"),
        ("solver", "shock-capturing", "entropy-filtr", "did you mean 'entropy-filter'?"),
        (CLOCK, "scheme", "rk44", "did you mean 'rk4'?"),
        (CLOCK, "controller", "pi", "rk34 or rk45"),
        (CLOCK, "formulation", "dual", "does not support 'dual'"),
        (CLOCK, "dt", "0", "must be positive"),
        (CLOCK, "dt", "1/100", "plain number"),
        (CLOCK, "dt", "1e-30", "too small"),
        (CLOCK, "tend", "-1", "before tstart"),
        ("solver-interfaces", "riemann-solver", "ausm", "roe-classic"),
        ("solver-elements-tri", "soln-pts", "gauss-legendre", "williams-shunn, alpha-opt"),
        ("soln-filter", "nsteps", "-5", "from 0 to"),
        ("solver-source-terms", "rhou", "0.1*u", "unknown name 'u'"),
        ("soln-ics", "quad-deg", "15", "goes up to 14"),
        ("soln-ics", "p", "x", "must be positive"),
        ("soln-ics", "u", "sqrt(x)", "must be finite"),
        ("soln-bcs-edge", "type", "no-slp-adia-wall", "needs system = navier-stokes"),
        ("soln-bcs-edge", "rho", "-1", "must be positive"),
        ("soln-plugin-nancheck", "nsteps", "0", "from 1 to"),
        (WRITER, "basename", "out-{time}", "cannot fill in 'out-{time}'"),
        (WRITER, "dt-out", "0", "must be positive"),
        (WRITER, "region", "egde", "no boundary called 'egde'; it has edge"),
        (WRITER, "region", "edge +2", "as region-expand"),
        (WRITER, "region", "box((20, 0), (30, 1))", "holds no element"),
        (WRITER, "region", "box((0, 0, 0), (1, 1, 1))", "two coordinates"),
        (WRITER, "post-action", "no-such-program {soln}", "no program"),
        (WRITER, "post-action", "ls {file}", "cannot fill in '{file}'"),
        (WRITER, "write-gradients", "yes", "need system = navier-stokes"),
    ],
)
def test_bad_key(cpu_case, section, key, value, problem):
    cpu_case.use(meshgen.box(6, "mixed", periodic=False))
    cpu_case.set("soln-bcs-edge", type="sup-in-fa", rho=1, u=2, v=0, p=1)
    cpu_case.set(WRITER, dt_out=0.05)
    cpu_case.ini.read_dict({section: {key: value}})
    assert_refused(cpu_case, cpu_case.launch(), 2, "case.ini:", f"[{section}] {key}: ", problem)


@pytest.mark.parametrize(
    ("section", "problem"),
    [
        ("soln-plugin-fluidforce-wall", "no boundary called 'wall'"),
        ("soln-plugin-fluidforce", "needs a boundary"),
        ("soln-plugin-fwh", "does not support the fwh plugin"),
        ("soln-plugin-integrate", "nothing to integrate"),
        ("soln-plugin-writr", "did you mean 'writer'?"),
        ("solver-plugin-source", "'rho' is missing"),
        ("solver-plugin-turbulence", "needs a 3D mesh"),
    ],
)
def test_bad_section(cpu_case, section, problem):
    cpu_case.set(section, **({"nsteps": 1, "file": "table"} if "soln" in section else {}))
    assert_refused(cpu_case, cpu_case.launch(), 2, f"[{section}]", problem)


@pytest.mark.parametrize(
    ("section", "keys", "problem"),
    [
        (
            CLOCK,
            {"scheme": "rk45", "controller": "pi"},
            "pi cannot be used with the entropy filter",
        ),
        ("solver", {"anti_alias": "flux"}, "cannot be used with the entropy filter"),
        (CLOCK, {"scheme": "euler", "controller": "cfl"}, "'cfl' is missing"),
        (CLOCK, {"controller": "local-cfl", "residual_drop": 1e-8}, "must be above 1"),
        (WRITER, {"basename": "out-{t:.0f}", "dt_out": 0.05}, "would both be"),
        (f"{WRITER}-2", {"basename": "./vortex-{t:.2f}.pyfrs", "dt_out": 1}, "writes there too"),
    ],
)
def test_settings_that_do_not_go_together(cpu_case, section, keys, problem):
    cpu_case.set("solver", shock_capturing="entropy-filter")
    cpu_case.set(section, **keys)
    assert_refused(cpu_case, cpu_case.launch(), 2, problem)


@pytest.mark.quick
def test_lobatto_points_at_order_0(cpu_case):
    cpu_case.set("solver", order=0)
    cpu_case.set("solver-interfaces-line", flux_pts="gauss-legendre-lobatto")
    assert_refused(cpu_case, cpu_case.launch(), 2, "needs an order of 1 or more")


def test_a_boundary_with_a_plus_in_its_name_is_a_region(cpu_case):
    mesh = meshgen.box(4, "quad", periodic=False)
    mesh.lines["wing + flap"] = mesh.lines.pop("edge")
    cpu_case.use(mesh)
    cpu_case.set("soln-bcs-wing + flap", type="slp-adia-wall")
    cpu_case.set(WRITER, region="wing + flap")
    assert len(cpu_case.run()[0].data["quad"]) == 12


@pytest.mark.parametrize("ranks", [1, 3])
class TestOnAnyRanks:
    def test_missing_mesh(self, cpu_case, ranks):
        result = cpu_case.launch(mesh="mseh.msh", ranks=ranks)
        assert_refused(cpu_case, result, 2, "cannot read mseh.msh: No such file")

    def test_missing_config(self, cpu_case, ranks):
        result = squall("run", "mesh.msh", "none.ini", cwd=cpu_case.folder, ranks=ranks)
        assert_refused(cpu_case, result, 2, "cannot read none.ini")

    def test_missing_argument(self, cpu_case, ranks):
        assert_refused(cpu_case, squall("run", "mesh.msh", ranks=ranks), 2, "config is required")

    def test_missing_boundary(self, cpu_case, ranks):
        cpu_case.use(meshgen.box(4, periodic=False))
        assert_refused(cpu_case, cpu_case.launch(ranks=ranks), 2, "[soln-bcs-edge]")

    def test_sample_outside_the_mesh(self, cpu_case, ranks):
        cpu_case.set("soln-plugin-sampler", nsteps=1, file="s", samp_pts="[(0, 0), (10.001, 3)]")
        assert_refused(cpu_case, cpu_case.launch(ranks=ranks), 2, "(10.001, 3) is outside the mesh")

    def test_unwritable_table(self, cpu_case, ranks):
        cpu_case.set("soln-plugin-residual", nsteps=1, file="case.ini/r")
        assert_refused(cpu_case, cpu_case.launch(ranks=ranks), 4, "cannot write case.ini/r.csv")

    def test_tangled_element(self, cpu_case, ranks):
        mesh = meshgen.box(4, order=2)
        mesh.positions[7, 7] += 4  # the centre of the last element
        cpu_case.use(mesh)
        assert_refused(cpu_case, cpu_case.launch(ranks=ranks), 2, "element 32 is tangled")

    def test_unwritable_directory(self, cpu_case, ranks):
        cpu_case.set(WRITER, basedir="case.ini/results")
        assert_refused(cpu_case, cpu_case.launch(ranks=ranks), 4, "case.ini/results")

    def test_no_gpu(self, cpu_case, ranks):
        cpu_case.backend = "cuda"
        result = cpu_case.launch(ranks=ranks, env={"CUDA_VISIBLE_DEVICES": ""})
        assert_refused(cpu_case, result, 4, "rank 0 on ", "has no GPU", "-b cpu")


def test_more_ranks_than_elements(cpu_case):
    cpu_case.use(meshgen.box(2))
    assert_refused(cpu_case, cpu_case.launch(ranks=5), 2, "4 elements, too few for 5 ranks")


def test_a_gpu_that_is_not_there(gpu_case):
    gpu_case.set("backend-cuda", device_id=999)
    assert_refused(gpu_case, gpu_case.launch(), 4, "device-id = 999 matches none")
