"""--set means the same as an edit to the .ini file."""

import numpy as np
import pytest

from harness import CLOCK, assert_error, parse_ini

CHANGES = {
    "solver.order": "2",
    "soln-ics.u": "max(0.5, 1 - y*%(swirl)s)",
    "soln-filter.nsteps": "2",
    "soln-filter.alpha": "3",
    "soln-filter.order": "4",
    "soln-filter.cutoff": "1",
}
OPTIONS = [word for name, value in CHANGES.items() for word in ("--set", f"{name} = {value}")]


@pytest.mark.quick
@pytest.mark.parametrize("ranks", [1, 2])
def test_a_run_and_its_record_are_those_of_the_edited_file(cpu_case, ranks):
    words = ["-b", "cpu", "--set", "solver.order=5", *OPTIONS, "mesh.msh", cpu_case.save()]
    assert cpu_case.command("run", *words, ranks=ranks).returncode == 0
    overridden = cpu_case.solutions()[-1]
    for name, value in CHANGES.items():
        section, key = name.split(".")
        assert parse_ini(overridden.config.decode())[section][key] == value
        cpu_case.set(section, **{key: value})
    assert np.array_equal(overridden.states(), cpu_case.run()[-1].states())


def test_check_scale_and_devices_obey_it(cpu_case):
    files = ["mesh.msh", cpu_case.save()]
    assert "order 1," in cpu_case.command("check", *files, "--set", "solver.order=1").stdout
    wrong = cpu_case.command("scale", *files, "--ranks", "1", "--set", "solver.order=99")
    assert_error(wrong, 2, "--set: [solver] order")
    wrong = cpu_case.command("devices", files[1], "--set", "backend-cuda.mpi-type=fast")
    assert_error(wrong, 2, "--set: [backend-cuda] mpi-type")


def test_the_command_that_resumes_a_run_repeats_it(cpu_case):
    words = ["mesh.msh", cpu_case.save(), "--wall-limit", "1", "--set", f"{CLOCK}.tend=1e9"]
    result = cpu_case.command("run", "-b", "cpu", *words, "--set", "soln-plugin-writer.dt-out=1e8")
    assert result.returncode == 75
    assert f"--set={CLOCK}.tend=1e9" in result.stdout


@pytest.mark.parametrize(
    ("setting", "words"),
    [
        ("order=2", ["expected section.key=value"]),
        ("solver.order", ["expected section.key=value"]),
        ("order=0.5", ["expected section.key=value"]),
        ("solver.order=2\n[soln-filter]", ["on one line"]),
        ("constants.gamma=1.4 ; air", ["without a comment"]),
        ("solver.ordr=2", ["--set: [solver] ordr", "order"]),
        ("slover.order=2", ["--set: [slover]", "solver"]),
        ("solver.order=two", ["--set: [solver] order", "'two'"]),
    ],
)
def test_a_mistake_is_blamed_on_the_option(cpu_case, setting, words):
    result = cpu_case.command("run", "-b", "cpu", "mesh.msh", cpu_case.save(), "--set", setting)
    assert_error(result, 2, *words)
    assert not cpu_case.solutions()


def test_it_does_not_mix_with_a_solutions_own_settings(cpu_case):
    solution = cpu_case.run()[0].path
    result = cpu_case.command("restart", "mesh.msh", solution, "--set", "solver.order=2")
    assert_error(result, 2, "--set overrides an .ini file")
