// Recognises the files that are given in place of a mesh or a solution that Squall can read.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace squall {

class Hdf5Reader;

// What a file that is not Gmsh's seems to be, by its beginning, and what to do about it.
std::string describe_other_text(std::string_view text);

// The same for an HDF5 file that is no mesh of PyFR 3's.
std::string describe_other_hdf5(const Hdf5Reader& file);

// Refuses a file that should be HDF5, with what it seems to be.
[[noreturn]] void refuse_as_not_hdf5(const std::filesystem::path& path);

// Refuses a .pyfrm or .pyfrs file of a later format.
void require_known_version(const Hdf5Reader& file);

}  // namespace squall
