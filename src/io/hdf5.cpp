#include "io/hdf5.hpp"

#include <hdf5.h>
#include <hdf5_hl.h>

#include <cerrno>
#include <cstring>
#include <numeric>
#include <utility>

#include "base/errors.hpp"

namespace squall {
namespace {

static_assert(std::is_same_v<hid_t, std::int64_t>);

std::mutex library_mutex;

hid_t native(Hdf5Type type) {
  switch (type) {
    case Hdf5Type::int32: return H5T_NATIVE_INT32;
    case Hdf5Type::int64: return H5T_NATIVE_INT64;
    case Hdf5Type::float32: return H5T_NATIVE_FLOAT;
    case Hdf5Type::float64: break;
  }
  return H5T_NATIVE_DOUBLE;
}

std::size_t value_count(const Hdf5File::Extents& extents) {
  return std::accumulate(extents.begin(), extents.end(), std::size_t{1}, std::multiplies{});
}

}  // namespace

class Hdf5File::Handle {
 public:
  explicit Handle(hid_t id) : id_(id) {}
  Handle(const Handle&) = delete;
  Handle& operator=(const Handle&) = delete;
  ~Handle() { H5Idec_ref(id_); }

  operator hid_t() const { return id_; }

 private:
  hid_t id_;
};

Hdf5File::Hdf5File(const std::filesystem::path& path, std::string label, Mode mode)
    : lock_(library_mutex), label_(std::move(label)) {
  H5dont_atexit();  // the library's own clean-up crashes on a file that failed to close
  H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
  const Handle access(check(H5Pcreate(H5P_FILE_ACCESS)));
#if H5_VERSION_GE(1, 10, 7) && !(H5_VERS_MINOR == 12 && H5_VERS_RELEASE == 0)
  check(H5Pset_file_locking(access, false, true));  // cluster file systems often refuse locks
#endif
  check(H5Pset_libver_bounds(access, H5F_LIBVER_EARLIEST, H5F_LIBVER_LATEST));
  const bool opens = mode == Mode::extend && std::filesystem::exists(path);
  errno = 0;
  file_ = check(opens ? H5Fopen(path.c_str(), H5F_ACC_RDWR, access)
                      : H5Fcreate(path.c_str(), H5F_ACC_TRUNC, H5P_DEFAULT, access));
}

Hdf5File::~Hdf5File() {
  if (file_ >= 0) H5Fclose(file_);
}

void Hdf5File::write_text(const std::string& path, const std::string& text) {
  const Handle type(check(H5Tcopy(H5T_C_S1)));
  check(H5Tset_size(type, text.size()));
  check(H5Tset_strpad(type, H5T_STR_NULLPAD));
  check(H5Dwrite(make_dataset(path, type, {}), type, H5S_ALL, H5S_ALL, H5P_DEFAULT, text.data()));
}

void Hdf5File::write_integer(const std::string& path, std::int64_t value) {
  const hid_t type = native(Hdf5Type::int64);
  check(H5Dwrite(make_dataset(path, type, {}), type, H5S_ALL, H5S_ALL, H5P_DEFAULT, &value));
}

void Hdf5File::create_array(const std::string& path, Hdf5Type type, const Extents& extents) {
  make_dataset(path, native(type), extents);
}

void Hdf5File::write_rows(const std::string& path, std::size_t first, std::size_t count,
                          const void* rows) {
  const Handle dataset = open_dataset(path);
  const Handle type(check(H5Dget_type(dataset)));
  const Handle space(check(H5Dget_space(dataset)));
  std::vector<hsize_t> extents(check(H5Sget_simple_extent_ndims(space)));
  check(H5Sget_simple_extent_dims(space, extents.data(), nullptr));
  std::vector<hsize_t> start(extents.size());
  start.front() = first;
  extents.front() = count;
  check(H5Sselect_hyperslab(space, H5S_SELECT_SET, start.data(), nullptr, extents.data(), nullptr));
  check(H5Dwrite(dataset, type, make_space({extents.begin(), extents.end()}), space, H5P_DEFAULT,
                 rows));
  check(H5Dflush(dataset));  // small writes are buffered, and a failure on closing would be lost
}

void Hdf5File::write_attribute(const std::string& path, const std::string& name,
                               const Extents& extents, const double* values) {
  const hid_t type = native(Hdf5Type::float64);
  const Handle attribute(
      check(H5Acreate_by_name(file_, path.c_str(), name.c_str(), type, make_space(extents),
                              H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT)));
  check(H5Awrite(attribute, type, values));
}

void Hdf5File::create_series(const std::string& path, const Extents& row) {
  constexpr std::size_t chunk_values = 4096;
  std::vector<hsize_t> sizes{0};
  sizes.insert(sizes.end(), row.begin(), row.end());
  std::vector<hsize_t> limits = sizes;
  std::vector<hsize_t> chunk = sizes;
  limits.front() = H5S_UNLIMITED;
  chunk.front() = 1 + chunk_values / value_count(row);
  const auto rank = static_cast<int>(sizes.size());
  const Handle space(check(H5Screate_simple(rank, sizes.data(), limits.data())));
  const Handle layout(check(H5Pcreate(H5P_DATASET_CREATE)));
  check(H5Pset_chunk(layout, rank, chunk.data()));
  const Handle dataset(check(H5Dcreate2(file_, path.c_str(), H5T_NATIVE_DOUBLE, space,
                                        link_options(), layout, H5P_DEFAULT)));
}

void Hdf5File::append_rows(const std::string& path, std::size_t count, const double* rows) {
  const Extents old = extents(path).value();
  std::vector<hsize_t> sizes(old.begin(), old.end());
  sizes.front() += count;
  check(H5Dset_extent(open_dataset(path), sizes.data()));
  write_rows(path, old.front(), count, rows);
}

std::optional<Hdf5File::Extents> Hdf5File::extents(const std::string& path) const {
  if (H5LTpath_valid(file_, path.c_str(), true) <= 0) return std::nullopt;
  const Handle space(check(H5Dget_space(open_dataset(path))));
  std::vector<hsize_t> sizes(check(H5Sget_simple_extent_ndims(space)));
  check(H5Sget_simple_extent_dims(space, sizes.data(), nullptr));
  return Extents(sizes.begin(), sizes.end());
}

std::vector<double> Hdf5File::read_reals(const std::string& path) const {
  const std::optional<Extents> sizes = extents(path);
  std::vector<double> values(sizes ? value_count(*sizes) : 0);
  if (!values.empty()) check(H5LTread_dataset_double(file_, path.c_str(), values.data()));
  return values;
}

void Hdf5File::label_dimension(const std::string& path, int dimension, const std::string& label) {
  check(H5DSset_label(open_dataset(path), dimension, label.c_str()));
}

void Hdf5File::attach_scale(const std::string& path, int dimension, const std::string& scale,
                            const std::string& name) {
  check(H5DSset_scale(open_dataset(scale), name.c_str()));
  check(H5DSattach_scale(open_dataset(path), open_dataset(scale), dimension));
}

void Hdf5File::close() {
  check(H5Fclose(std::exchange(file_, -1)));
}

std::int64_t Hdf5File::check(std::int64_t status) const {
  if (status >= 0) return status;
  throw bad_environment("cannot write {}: {}", label_,
                        errno != 0 ? std::strerror(errno) : "the HDF5 library failed");
}

Hdf5File::Handle Hdf5File::make_space(const Extents& extents) const {
  if (extents.empty()) return Handle(check(H5Screate(H5S_SCALAR)));
  const std::vector<hsize_t> sizes(extents.begin(), extents.end());
  return Handle(check(H5Screate_simple(static_cast<int>(sizes.size()), sizes.data(), nullptr)));
}

Hdf5File::Handle Hdf5File::make_dataset(const std::string& path, std::int64_t type,
                                        const Extents& extents) const {
  return Handle(check(H5Dcreate2(file_, path.c_str(), type, make_space(extents), link_options(),
                                 H5P_DEFAULT, H5P_DEFAULT)));
}

Hdf5File::Handle Hdf5File::open_dataset(const std::string& path) const {
  return Handle(check(H5Dopen2(file_, path.c_str(), H5P_DEFAULT)));
}

Hdf5File::Handle Hdf5File::link_options() const {
  const hid_t options = check(H5Pcreate(H5P_LINK_CREATE));
  H5Pset_create_intermediate_group(options, 1);
  return Handle(options);
}

}  // namespace squall
