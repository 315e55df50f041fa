// Tells PyFR's files from other HDF5 files.
#pragma once

#include "io/hdf5/reader.hpp"

namespace squall {

// Says what a file that is no mesh of PyFR 3 seems to be, and what to do about it.
std::string describe_other_hdf5(const Hdf5Reader& file);

// Refuses a .pyfrm or .pyfrs file of a later format.
void require_known_version(const Hdf5Reader& file);

}  // namespace squall
