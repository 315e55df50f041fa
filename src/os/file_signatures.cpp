#include "os/file_signatures.hpp"

#include <array>
#include <fstream>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "os/text_file.hpp"

namespace squall {
namespace {

constexpr std::string_view mesh_first = "mesh it with gmsh -2, and give the .msh file";

struct Signature {
  std::string_view mark;  // This text is found near the beginning of the file.
  std::string_view kind;
  std::string_view remedy = convert_to_gmsh;
};

constexpr std::array signatures{
    Signature{"\x89HDF", "an HDF5 file, which cannot be read from a pipe", "give its name"},
    Signature{"ustar", "a tar archive", "unpack it first, as with tar -xf"},
    Signature{"git-lfs", "a pointer of Git LFS", "fetch the file with git lfs pull"},
    Signature{"<html", "a web page", "download the file itself"},
    Signature{"<!DOCTYPE html", "a web page", "download the file itself"},
    Signature{"ISO-10303", "a geometry in STEP format", mesh_first},
    Signature{"facet normal", "an STL surface", mesh_first},
    Signature{"CDF\x01", "a NetCDF file, such as an Exodus mesh"},
    Signature{"CDF\x02", "a NetCDF file, such as an Exodus mesh"},
    Signature{"*Heading", "an Abaqus mesh"},
    Signature{"*NODE", "an Abaqus mesh"},
    Signature{"BEGIN BULK", "a Nastran mesh"},
    Signature{"  2411", "an I-deas universal (.unv) mesh"},
    Signature{"<NEKTAR", "a Nektar++ mesh"},
    Signature{"ADF Database", "a CGNS mesh"},
    Signature{"GAMBIT", "a Gambit mesh"},
    Signature{"NDIME", "an SU2 mesh"},
    Signature{"MeshVersionFormatted", "a Medit mesh"},
    Signature{"FoamFile", "a file of OpenFOAM's"},
    Signature{"# vtk DataFile", "a VTK file"},
    Signature{"<VTKFile", "a VTK file"},
    Signature{"$NOD\n", "a mesh in Gmsh format 1", "save it with -format msh41 or msh22"},
    Signature{"Point(", "a script for Gmsh", mesh_first},
    Signature{"SetFactory(", "a script for Gmsh", mesh_first},
    Signature{"[solver", "an .ini file", "it comes last, after the mesh and any solution"}};

constexpr std::size_t beginning = 4096;

// Returns ", but seems to be ..." for an error message, if the format is recognised.
std::optional<std::string> guess_format(std::string_view text) {
  text = trim(text.substr(0, beginning));
  if (text.starts_with('('))
    return fmt::format(", but seems to be a Fluent mesh; {}", convert_to_gmsh);
  for (const auto& [mark, kind, remedy] : signatures) {
    if (text.find(mark) != std::string_view::npos)
      return fmt::format(", but seems to be {}; {}", kind, remedy);
  }
  return std::nullopt;
}

}  // namespace

std::string describe_other_text(std::string_view text) {
  return "this is not a Gmsh mesh" +
         guess_format(text).value_or(", which would begin with $MeshFormat");
}

void refuse_as_not_hdf5(const std::filesystem::path& path) {
  std::string text(beginning, '\0');
  if (std::filesystem::is_regular_file(path))  // Reading a pipe could block.
    std::ifstream(path, std::ios::binary).read(text.data(), beginning);
  require_uncompressed(text, path.string());
  throw bad_input(
      "{}: this is not an HDF5 file, as .pyfrm and .pyfrs files are{}", path.string(),
      text.starts_with("$MeshFormat") ? ", but a Gmsh mesh" : guess_format(text).value_or(""));
}

}  // namespace squall
