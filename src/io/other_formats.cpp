#include "io/other_formats.hpp"

#include <array>

#include "base/text.hpp"
#include "io/hdf5_reader.hpp"

namespace squall {
namespace {

constexpr std::string_view convert = "convert it to Gmsh's .msh format, with Gmsh or meshio";

struct Signature {
  std::string_view mark;  // found near the beginning
  std::string_view kind;
  std::string_view remedy = convert;
};

constexpr std::array signatures{
    Signature{"\x89HDF", "an HDF5 file, which cannot be read from a pipe", "give its name"},
    Signature{"git-lfs", "a pointer of Git LFS", "fetch the mesh with git lfs pull"},
    Signature{"<html", "a web page", "download the file itself"},
    Signature{"ADF Database", "a CGNS mesh"},
    Signature{"GAMBIT", "a Gambit mesh"},
    Signature{"NDIME", "an SU2 mesh"},
    Signature{"MeshVersionFormatted", "a Medit mesh"},
    Signature{"FoamFile", "a file of OpenFOAM's"},
    Signature{"# vtk DataFile", "a VTK file"},
    Signature{"<VTKFile", "a VTK file"},
    Signature{"$NOD\n", "a mesh in Gmsh format 1", "save it with -format msh41 or msh22"},
    Signature{"Point(", "a script for Gmsh", "mesh it with gmsh -2, and give the .msh file"},
    Signature{"SetFactory(", "a script for Gmsh", "mesh it with gmsh -2, and give the .msh file"},
    Signature{"[solver", "an .ini file", "give the mesh first"}};

}  // namespace

std::string describe_other_text(std::string_view text) {
  constexpr std::size_t beginning = 4096;
  text = trim(text.substr(0, beginning));
  const std::string lead = "this is not a Gmsh mesh";
  if (text.starts_with('('))
    return fmt::format("{}, but seems to be a Fluent mesh; {}", lead, convert);
  for (const auto& [mark, kind, remedy] : signatures) {
    if (text.find(mark) != std::string_view::npos)
      return fmt::format("{}, but seems to be {}; {}", lead, kind, remedy);
  }
  return lead + ", which would begin with $MeshFormat";
}

std::string describe_other_hdf5(const Hdf5Reader& file) {
  if (file.has("stats")) return "this is a solution, not a mesh";
  if (file.has("CGNSLibraryVersion")) return fmt::format("this is a CGNS mesh; {}", convert);
  if (file.has("ENS_MAA")) return fmt::format("this is a MED mesh; {}", convert);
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
