"""Input files as users save and pass them: each is read, or refused for its true cause."""

import bz2
import gzip
import lzma
import subprocess

import h5py
import pytest

import meshgen
from harness import SQUALL, assert_error, environment, squall


def piped(case, data, *words):
    return subprocess.run(
        [SQUALL, *words], cwd=case.folder, env=environment(), input=data, capture_output=True
    )


@pytest.mark.parametrize("name", ["-", "/dev/stdin"])
def test_a_mesh_from_a_pipe_is_the_same_mesh(cpu_case, name):
    solution = cpu_case.run()[-1]
    text = (cpu_case.folder / "mesh.msh").read_bytes()
    assert piped(cpu_case, text, "import", name, "mesh.pyfrm").returncode == 0
    with h5py.File(cpu_case.folder / "mesh.pyfrm") as mesh, h5py.File(solution.path) as file:
        assert mesh["mesh-uuid"][()] == file["mesh-uuid"][()]
    result = piped(cpu_case, (cpu_case.folder / "mesh.pyfrm").read_bytes(), "check", name)
    assert result.returncode == 2
    assert b"cannot be read from a pipe" in result.stderr


@pytest.mark.parametrize(("module", "program"), [(lzma, "xz"), (gzip, "gzip"), (bz2, "bzip2")])
def test_a_compressed_mesh_is_called_that(cpu_case, module, program):
    path = cpu_case.folder / "mesh.msh"
    path.write_bytes(module.compress(path.read_bytes()))
    assert_error(cpu_case.command("check", path), 2, "is compressed", f"{program} -dc")


@pytest.mark.parametrize(
    ("data", "kind"),
    [(gzip.compress(b"x"), "is compressed"), (b"version https://git-lfs.github.com", "Git LFS")],
    ids=["gzip", "lfs"],
)
def test_a_file_in_place_of_an_hdf5_one_is_named(cpu_case, data, kind):
    (cpu_case.folder / "mesh.pyfrm").write_bytes(data)
    assert_error(cpu_case.command("check", "mesh.pyfrm"), 2, kind)


@pytest.mark.parametrize(("size", "problem"), [(0, "nothing in it"), (1 << 40, "the limit")])
def test_a_mesh_of_no_size_or_a_huge_one(cpu_case, size, problem):
    path = cpu_case.folder / "sparse.msh"
    with path.open("wb") as file:
        file.truncate(size)
    result = cpu_case.command("check", path)
    path.unlink()
    assert_error(result, 2, problem)


def test_a_cgns_file_is_called_that(cpu_case):
    with h5py.File(cpu_case.folder / "wing", "w") as file:
        file.create_group("CGNSLibraryVersion")
    assert_error(cpu_case.command("check", "wing"), 2, "a CGNS mesh", "convert it")


def test_a_case_in_utf16(cpu_case):
    path = cpu_case.folder / cpu_case.save()
    expected = cpu_case.output("check", "mesh.msh", path)
    path.write_text(path.read_text(), "utf-16")
    assert cpu_case.output("check", "mesh.msh", path) == expected


@pytest.mark.quick
def test_a_misnamed_boundary_section_is_pointed_out(cpu_case):
    cpu_case.use(meshgen.box(2, periodic=False))
    cpu_case.set("soln-bcs-rim", type="slp-adia-wall")
    assert_error(cpu_case.launch(), 2, "[soln-bcs-edge]", "matches no boundary: [soln-bcs-rim]")


def test_a_periodic_side_takes_no_condition(cpu_case):
    cpu_case.set("soln-bcs-periodic_0_l", type="slp-adia-wall")
    assert_error(cpu_case.launch(), 2, "takes no condition")


@pytest.mark.parametrize(
    ("words", "problem"),
    [
        ("chek mesh.msh case.ini", "unknown command 'chek'"),
        ("chek", "did you mean 'check'?"),
        ("sampler list mesh.pyfrm", "the commands are sample"),
        ("partition reconstruct a b", "the commands are add,"),
        ("devices a b", "not expected: b"),
    ],
)
def test_an_unknown_command_is_called_that(words, problem):
    assert_error(squall(*words.split()), 2, problem)
