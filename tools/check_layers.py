#!/usr/bin/env python3
"""Check that includes run one way, libraries stay in their layers, and folders stay small."""

import re
import sys
from collections import Counter
from pathlib import Path, PurePosixPath

ROOT = Path(__file__).resolve().parents[1]

# Each folder may include only itself and those before it. A folder that is not listed belongs to
# the one above it.
LAYERS = [
    "squall",
    *("kernels/physics", "kernels/filter", "kernels", "kernels/analysis", "kernels/patch"),
    *("kernels/control", "kernels/newton", "kernels/matrix", "kernels/hex", "kernels/simd"),
    *("kernels/fused_cpu", "kernels/fused_gpu", "kernels/cuda"),
    *("base", "os", "config", "element", "mesh", "partition"),
    *("io/hdf5", "io/output", "io/gmsh", "io/pyfr", "io/series", "io/vtk", "io"),
    *("device", "parallel"),
    *("settings", "discretisation", "analysis", "paths", "rhs", "newton", "integrators", "run"),
    *("plugins/support", "plugins", "post", "studies", "api", "commands", "cli"),
]
MAX_MODULES = 16  # in one folder

LIBRARY_HOMES = {
    r"cuda.*|cublas.*|nvrtc\.h|nvtx3/.*": "device/cuda/",
    r"mpi\.h": "parallel/",
    r"hwloc\.h": "parallel/cores.cpp",
    r"hdf5(_hl)?\.h": "io/hdf5/",
    r"metis\.h": "partition/",
    r"ini\.h": "config/ini.cpp",
    r"tinyxml2\.h": "io/vtk/xml_writer.cpp",
    r"stb_.*": "post/image.cpp",
    r"nlohmann/.*": "io/report_table.cpp",
    r"CLI/.*": "cli/",
}


def layer(name: str) -> int:
    return next(LAYERS.index(str(p)) for p in PurePosixPath(name).parents if str(p) in LAYERS)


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


def crowded_folders(files: list[Path]) -> list[str]:
    counts = Counter(module.parent for module in {path.with_suffix("") for path in files})
    return [
        f"{folder.relative_to(ROOT)} has {count} modules; split it"
        for folder, count in counts.items()
        if count > MAX_MODULES
    ]


def main() -> None:
    files = [p for top in ("include", "kernels", "src") for p in (ROOT / top).rglob("*.[ch]pp")]
    found = [fault for path in files for fault in faults(path)] + crowded_folders(files)
    print("\n".join(found) or f"{len(files)} files keep to their layers")
    sys.exit(bool(found))


if __name__ == "__main__":
    main()
