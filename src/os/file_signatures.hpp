// Recognises the files that are given in place of a mesh or a solution that Squall can read.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace squall {

inline constexpr std::string_view convert_to_gmsh =
    "convert it to Gmsh's .msh format, with Gmsh or meshio";

// Guesses from its beginning what a file that is no Gmsh mesh holds, and says what to do about it.
std::string describe_other_text(std::string_view text);

// Refuses a file that should be HDF5, and says what it seems to be instead.
[[noreturn]] void refuse_as_not_hdf5(const std::filesystem::path& path);

}  // namespace squall
