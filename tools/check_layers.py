#!/usr/bin/env python3
"""Check that includes run one way, and that each library stays behind its own layer."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]

# Each may include only itself and those before it.
LAYERS = ["squall", "kernels/physics", "kernels", "base", "config", "element", "mesh", "partition"]
LAYERS += ["io", "device", "parallel", "solver", "plugins", "post", "api", "cli"]

LIBRARY_HOMES = {
    r"cuda.*|cublas.*|nvrtc\.h|nvtx3/.*": "device/cuda/",
    r"mpi\.h": "parallel/",
    r"hdf5(_hl)?\.h": "io/hdf5_",
    r"metis\.h": "partition/ranks.cpp",
    r"ini\.h": "config/ini.cpp",
    r"tinyxml2\.h": "io/xml_writer.cpp",
    r"stb/.*": "io/image.cpp",
    r"nlohmann/.*": "io/listing.cpp",
    r"CLI/.*": "cli/",
}


def layer(name: str) -> int:
    return next(i for i, prefix in enumerate(LAYERS) if name.startswith(f"{prefix}/"))


def faults(path: Path) -> list[str]:
    name = re.sub(r"^(src|include)/", "", path.relative_to(ROOT).as_posix())
    text = path.read_text()
    upward = [h for h in re.findall(r'^#include "(.*)"', text, re.M) if layer(h) > layer(name)]
    astray = [
        header
        for header in re.findall(r"^#include <(.*)>", text, re.M)
        for library, home in LIBRARY_HOMES.items()
        if re.fullmatch(library, header) and not name.startswith(home)
    ]
    return [f"{path.relative_to(ROOT)} may not include {header}" for header in upward + astray]


def main() -> None:
    files = [p for top in ("include", "kernels", "src") for p in (ROOT / top).rglob("*.[ch]pp")]
    found = [fault for path in files for fault in faults(path)]
    print("\n".join(found) or f"{len(files)} files keep to their layers")
    sys.exit(bool(found))


if __name__ == "__main__":
    main()
