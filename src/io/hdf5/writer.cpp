#include "io/hdf5/writer.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cstring>
#include <utility>

#include "io/hdf5/library.hpp"

namespace squall {

Hdf5Writer::Hdf5Writer(const std::filesystem::path& path, std::string label, Mode mode)
    : Hdf5Reader(path, std::move(label)) {
  const bool opens = mode == Mode::extend && std::filesystem::exists(path);
  file_ = check(opens ? H5Fopen(path.c_str(), H5F_ACC_RDWR, access_options())
                      : H5Fcreate(path.c_str(), H5F_ACC_TRUNC, H5P_DEFAULT, access_options()));
}

Error Hdf5Writer::library_failure() const {
  return bad_environment("cannot write {}: {}", label(),
                         errno != 0 ? std::strerror(errno) : "the HDF5 library failed");
}

void Hdf5Writer::write_text(const std::string& path, const std::string& text) {
  write_padded(path, {text}, {});
}

void Hdf5Writer::write_texts(const std::string& path, const std::vector<std::string>& texts) {
  write_padded(path, texts, {texts.size()});
}

void Hdf5Writer::write_padded(const std::string& path, const std::vector<std::string>& texts,
                              const Extents& extents) {
  std::size_t width = 1;
  for (const std::string& text : texts) width = std::max(width, text.size());
  std::string padded;
  for (const std::string& text : texts) (padded += text).append(width - text.size(), '\0');
  const Handle type(check(H5Tcopy(H5T_C_S1)));
  check(H5Tset_size(type, width));
  check(H5Tset_strpad(type, H5T_STR_NULLPAD));
  const Handle dataset = make_dataset(path, type, make_space(extents));
  check(H5Dwrite(dataset, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, padded.data()));
  check(H5Dflush(dataset));
}

void Hdf5Writer::write_array(const std::string& path, const Hdf5Type& type, const Extents& extents,
                             const void* values) {
  create_array(path, type, extents);
  if (value_count(extents) > 0) write_rows(path, 0, extents.empty() ? 1 : extents.front(), values);
}

void Hdf5Writer::write_attribute(const std::string& path, const std::string& name,
                                 const Hdf5Type& type, const Extents& extents, const void* values) {
  const Handle attribute(
      check(H5Acreate_by_name(file_, path.c_str(), name.c_str(), make_type(type),
                              make_space(extents), H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT)));
  check(H5Awrite(attribute, make_type(type), values));
}

void Hdf5Writer::create_array(const std::string& path, const Hdf5Type& type,
                              const Extents& extents) {
  make_dataset(path, make_type(type), make_space(extents));
}

void Hdf5Writer::write_rows(const std::string& path, std::size_t first, std::size_t count,
                            const void* rows) {
  const Handle dataset = open_dataset(path);
  const Handle type(check(H5Dget_type(dataset)));
  const Handle space(check(H5Dget_space(dataset)));
  check(H5Dwrite(dataset, type, select_rows(space, first, count), space, H5P_DEFAULT, rows));
  check(H5Dflush(dataset));  // Small writes are buffered, and a failure on closing would be lost.
}

void Hdf5Writer::create_series(const std::string& path, const Extents& row) {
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
  make_dataset(path, H5T_NATIVE_DOUBLE, space, layout);
}

void Hdf5Writer::resize_series(const std::string& path, std::size_t rows) {
  const Extents old = extents(path);
  std::vector<hsize_t> sizes(old.begin(), old.end());
  sizes.front() = rows;
  check(H5Dset_extent(open_dataset(path), sizes.data()));
}

void Hdf5Writer::append_rows(const std::string& path, std::size_t count, const double* rows) {
  const std::size_t first = extents(path).front();
  resize_series(path, first + count);
  write_rows(path, first, count, rows);
}

void Hdf5Writer::label_dimension(const std::string& path, int dimension, const std::string& label) {
  check(H5DSset_label(open_dataset(path), dimension, label.c_str()));
}

void Hdf5Writer::attach_scale(const std::string& path, int dimension, const std::string& scale,
                              const std::string& name) {
  check(H5DSset_scale(open_dataset(scale), name.c_str()));
  check(H5DSattach_scale(open_dataset(path), open_dataset(scale), dimension));
}

void Hdf5Writer::remove(const std::string& path) {
  check(H5Ldelete(file_, path.c_str(), H5P_DEFAULT));
}

void Hdf5Writer::close() {
  check(H5Fclose(std::exchange(file_, -1)));
}

Hdf5Writer::Handle Hdf5Writer::make_dataset(const std::string& path, std::int64_t type,
                                            std::int64_t space, std::int64_t layout) const {
  const Handle link(check(H5Pcreate(H5P_LINK_CREATE)));
  check(H5Pset_create_intermediate_group(link, 1));
  return Handle(check(H5Dcreate2(file_, path.c_str(), type, space, link, layout, H5P_DEFAULT)));
}

void edit_copy(const Destination& target, const std::function<void(Hdf5Writer&)>& edit) {
  PendingFile pending(target);
  std::error_code error;
  std::filesystem::copy_file(target.path, pending.path(),
                             std::filesystem::copy_options::overwrite_existing, error);
  if (error) throw cannot_write(target.path, error.value());
  Hdf5Writer file(pending.path(), target.path.string(), Hdf5Writer::Mode::extend);
  edit(file);
  file.close();
  pending.commit();
}

void reserve_room(const std::filesystem::path& path, std::size_t bytes) {
  const int descriptor = open(path.c_str(), O_RDWR | O_CLOEXEC);
  const off_t size = descriptor < 0 ? -1 : lseek(descriptor, 0, SEEK_END);
  const int error = size < 0 ? errno : posix_fallocate(descriptor, size, static_cast<off_t>(bytes));
  if (descriptor >= 0) close(descriptor);
  if (error == 0) return;
  std::error_code ignored;
  if (size >= 0) std::filesystem::resize_file(path, size, ignored);
  throw cannot_write(path, error);
}

}  // namespace squall
