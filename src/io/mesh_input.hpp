// Reads a mesh from a Gmsh or .pyfrm file.
#pragma once

#include "io/gmsh/reader.hpp"
#include "io/pyfr/pyfrm_reader.hpp"

namespace squall {

inline bool is_pyfrm(const std::filesystem::path& path) {
  return path.extension() == ".pyfrm" || is_hdf5(path);
}

// The options apply only to a Gmsh file.
inline Mesh read_mesh(const std::filesystem::path& path, const MeshOptions& options) {
  return is_pyfrm(path) ? PyfrmReader(path).read() : read_gmsh(path, options);
}

}  // namespace squall
