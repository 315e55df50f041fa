// Reads an HDF5 file.
#pragma once

#include <filesystem>
#include <mutex>
#include <span>

#include "base/errors.hpp"
#include "io/hdf5/raw_records.hpp"
#include "io/hdf5/type.hpp"

namespace squall {

// The library need not be thread-safe: only one thread at a time has files open. Values are
// converted to the type that is asked for, and a dataset that is missing is an error.
class Hdf5Reader {
 public:
  explicit Hdf5Reader(const std::filesystem::path& path);
  Hdf5Reader(const Hdf5Reader&) = delete;
  Hdf5Reader& operator=(const Hdf5Reader&) = delete;
  virtual ~Hdf5Reader();

  const std::string& label() const { return label_; }

  bool has(const std::string& path) const;
  bool has_attribute(const std::string& path, const std::string& name) const;

  // Returns the sorted names of a group's members, or none if there is no such group.
  std::vector<std::string> children(const std::string& group) const;

  Extents extents(const std::string& path) const;

  // Returns an empty string if the dimension has no label.
  std::string dimension_label(const std::string& path, int dimension) const;

  // Says whether a dataset's records have the members of `record`, with arrays of the same lengths.
  bool holds(const std::string& path, const Hdf5Type& record) const;

  std::string text(const std::string& path) const;
  std::vector<std::string> texts(const std::string& path) const;

  // Reads `count` rows of a dataset, from row `first` on. Each row must have `row_values` values.
  void read_range(const std::string& path, const Hdf5Type& type, std::size_t row_values,
                  std::size_t first, std::size_t count, void* values) const;

  // Reads the listed rows, which must ascend. Each row must have `row_values` values.
  void read_rows(const std::string& path, const Hdf5Type& type, std::size_t row_values,
                 std::span<const int> rows, void* values) const;

  template <class T>
  std::vector<T> read_all(const std::string& path, const Hdf5Type& type) const {
    const Extents sizes = extents(path);
    std::vector<T> values(value_count(sizes) * type.bytes() / sizeof(T));
    const std::size_t rows = sizes.empty() ? 1 : sizes.front();
    if (rows > 0) read_range(path, type, value_count(sizes) / rows, 0, rows, values.data());
    return values;
  }

  template <class T>
  std::vector<T> attribute(const std::string& path, const std::string& name,
                           const Hdf5Type& type) const {
    std::vector<T> values;
    read_attribute(path, name, type, [&](std::size_t count) {
      values.resize(count * type.bytes() / sizeof(T));
      return values.data();
    });
    return values;
  }

  // Makes the error "file: /path problem".
  Error error(const std::string& path, std::string_view problem) const;

 protected:
  class Handle;

  // Opens nothing. `label` names the file in error messages.
  Hdf5Reader(std::filesystem::path path, std::string label);

  std::int64_t check(std::int64_t status) const;
  Handle access_options() const;
  Handle make_type(const Hdf5Type& type) const;
  Handle make_space(const Extents& extents) const;
  Handle open_dataset(const std::string& path) const;
  Extents extents_of(std::int64_t space) const;

  // Selects rows of a dataset's space, and returns the space that they fill in memory.
  Handle select_rows(std::int64_t space, std::size_t first, std::size_t count) const;

  std::int64_t file_ = -1;

 private:
  virtual Error library_failure() const;

  void read_attribute(const std::string& path, const std::string& name, const Hdf5Type& type,
                      const std::function<void*(std::size_t)>& make_room) const;

  // The result is empty if the library can open the dataset. Raw records are read only if their
  // datatype is newer than the library.
  std::optional<RawRecords> raw_records(const std::string& path) const;

  std::unique_lock<std::recursive_mutex> lock_;
  std::filesystem::path path_;
  std::string label_;
};

// Recognises an HDF5 file by its first bytes.
bool is_hdf5(const std::filesystem::path& path);

std::string hdf5_version();

}  // namespace squall
