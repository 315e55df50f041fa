import os
import tempfile

import pytest

from harness import Case, has_gpu


@pytest.fixture(autouse=True, scope="session")
def own_session_directory():
    """Two of Open MPI's launchers that share one may remove it under each other."""
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(OMPI_MCA_orte_tmpdir_base=folder)
        yield


def make_case(folder, backend):
    if backend == "cuda" and not has_gpu():
        pytest.skip("no GPU")
    return Case(folder, backend)


@pytest.fixture(params=["cpu", "cuda"])
def case(request, tmp_path):
    return make_case(tmp_path, request.param)


@pytest.fixture
def cpu_case(tmp_path):
    return make_case(tmp_path, "cpu")


@pytest.fixture
def gpu_case(tmp_path):
    return make_case(tmp_path, "cuda")
