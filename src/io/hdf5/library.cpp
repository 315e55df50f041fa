// The part of Hdf5Reader that the writer needs too: identifiers, types and spaces.
#include "io/hdf5/library.hpp"

#include <cerrno>

namespace squall {
namespace {

std::recursive_mutex library_mutex;

}  // namespace

Hdf5Reader::Hdf5Reader(std::filesystem::path path, std::string label)
    : lock_(library_mutex), path_(std::move(path)), label_(std::move(label)) {
  H5dont_atexit();  // The library's own clean-up crashes on a file that failed to close.
  H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
}

Hdf5Reader::~Hdf5Reader() {
  if (file_ >= 0) H5Fclose(file_);
}

std::int64_t Hdf5Reader::check(std::int64_t status) const {
  if (status < 0) throw library_failure();
  return status;
}

Error Hdf5Reader::library_failure() const {
  return bad_input("{}: the file is damaged, or was not written by Squall or PyFR", label_);
}

Hdf5Reader::Handle Hdf5Reader::access_options() const {
  const hid_t access = check(H5Pcreate(H5P_FILE_ACCESS));
  H5Pset_file_locking(access, false, true);  // Cluster file systems often refuse locks.
  H5Pset_libver_bounds(access, H5F_LIBVER_EARLIEST, H5F_LIBVER_LATEST);
  errno = 0;
  return Handle(access);
}

Hdf5Reader::Handle Hdf5Reader::make_type(const Hdf5Type& type) const {
  if (type.length > 0) {
    const hsize_t length = type.length;
    return Handle(check(H5Tarray_create2(make_type({type.kind, {}, 0, type.members}), 1, &length)));
  }
  if (type.kind == Hdf5Type::record) {
    const hid_t record = check(H5Tcreate(H5T_COMPOUND, type.bytes()));
    std::size_t offset = 0;
    for (const Hdf5Type& member : type.members) {
      H5Tinsert(record, member.name.c_str(), offset, make_type(member));
      offset += member.bytes();
    }
    return Handle(record);
  }
  if (type.kind == Hdf5Type::boolean) {  // A boolean is an enum, as in h5py.
    const hid_t choice = check(H5Tenum_create(H5T_NATIVE_INT8));
    for (const bool value : {false, true}) H5Tenum_insert(choice, value ? "TRUE" : "FALSE", &value);
    return Handle(choice);
  }
  const std::array numbers{H5T_NATIVE_INT16, H5T_NATIVE_UINT16, H5T_NATIVE_INT32,
                           H5T_NATIVE_INT64, H5T_NATIVE_FLOAT,  H5T_NATIVE_DOUBLE};
  return Handle(check(H5Tcopy(numbers[type.kind - Hdf5Type::int16])));
}

Hdf5Reader::Handle Hdf5Reader::make_space(const Extents& extents) const {
  if (extents.empty()) return Handle(check(H5Screate(H5S_SCALAR)));
  const std::vector<hsize_t> sizes(extents.begin(), extents.end());
  return Handle(check(H5Screate_simple(static_cast<int>(sizes.size()), sizes.data(), nullptr)));
}

Hdf5Reader::Handle Hdf5Reader::open_dataset(const std::string& path) const {
  if (!has(path)) throw error(path, "is missing");
  return Handle(check(H5Dopen2(file_, path.c_str(), H5P_DEFAULT)));
}

Extents Hdf5Reader::extents_of(std::int64_t space) const {
  std::vector<hsize_t> sizes(check(H5Sget_simple_extent_ndims(space)));
  check(H5Sget_simple_extent_dims(space, sizes.data(), nullptr));
  return {sizes.begin(), sizes.end()};
}

Hdf5Reader::Handle Hdf5Reader::select_rows(std::int64_t space, std::size_t first,
                                           std::size_t count) const {
  Extents extents = extents_of(space);
  if (!extents.empty()) {
    extents.front() = count;
    const std::vector<hsize_t> sizes(extents.begin(), extents.end());
    std::vector<hsize_t> start(sizes.size());
    start.front() = first;
    check(H5Sselect_hyperslab(space, H5S_SELECT_SET, start.data(), nullptr, sizes.data(), nullptr));
  }
  return make_space(extents);
}

}  // namespace squall
