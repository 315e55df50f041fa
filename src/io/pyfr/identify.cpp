#include "io/pyfr/identify.hpp"

#include "os/file_signatures.hpp"

namespace squall {

std::string describe_other_hdf5(const Hdf5Reader& file) {
  if (file.has("stats")) return "this is a solution, not a mesh";
  if (file.has("CGNSLibraryVersion"))
    return fmt::format("this is a CGNS mesh; {}", convert_to_gmsh);
  if (file.has("ENS_MAA")) return fmt::format("this is a MED mesh; {}", convert_to_gmsh);
  return "this HDF5 file is not a mesh of PyFR 3. If an older PyFR imported it, give Squall the "
         ".msh file";
}

void require_known_version(const Hdf5Reader& file) {
  if (!file.has("version") || !file.has("mesh-uuid")) return;
  for (const std::int64_t version : file.read_all<std::int64_t>("version", {Hdf5Type::int64})) {
    if (version <= 1) continue;
    throw bad_input(
        "{}: the file has format version {}, of a PyFR after 3.1, and Squall reads version 1{}",
        file.label(), version, file.has("stats") ? "" : "; give it the .msh file");
  }
}

}  // namespace squall
