// Finds the records of a dataset that the HDF5 library is too old to open.
//
// HDF5 1.12 and 2.0 each raised the version number of compound types, so earlier releases refuse
// the meshes that PyFR writes with them. The records themselves lie unchanged in one piece, and
// the dataset's object header says where (HDF5 File Format Specification, section IV.A).
#pragma once

#include <cstdint>
#include <istream>
#include <optional>
#include <string>

namespace squall {

struct RawRecords {
  std::uint64_t address = 0;  // The records are known to end within the file.
  std::uint64_t count = 0;
  std::uint64_t record_bytes = 0;
  std::string datatype;  // This is the raw datatype message, which holds the members' names.

  int datatype_version() const { return static_cast<unsigned char>(datatype.front()) >> 4; }
};

// Returns nothing unless `address` holds a version 2 header that describes contiguous records.
std::optional<RawRecords> find_raw_records(std::istream& file, std::uint64_t address);

}  // namespace squall
