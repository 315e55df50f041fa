"""Loads the compiled library, and says what to install if the system lacks one that it needs."""

import re

PACKAGES = {
    "libmpi": "openmpi-bin",
    "libhdf5": "libhdf5-dev",
    "libmetis": "libmetis5",
    "libhwloc": "libhwloc15",
    "libfmt": "libfmt-dev",
    "libinih": "libinih1",
    "libxxhash": "libxxhash0",
    "libtinyxml2": "libtinyxml2-dev",
    "libgomp": "libgomp1",
    "libomp": "libomp-dev",
    "libnvrtc": "nvidia-cuda-toolkit",
}


def explain(error: ImportError) -> ImportError:
    found = re.match(r"(lib[a-z0-9]+)\S*(?=: cannot open shared object)", str(error))
    if not found or found[1] not in PACKAGES:
        return error
    return ImportError(
        f"Squall needs the library {found[0]}, which was not found. Load its module, or on "
        f"Debian and Ubuntu install the package {PACKAGES[found[1]]}."
    )


try:
    from squall import _core as core
except ImportError as error:
    raise explain(error) from None

__all__ = ["core"]
