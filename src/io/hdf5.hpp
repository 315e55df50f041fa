// The little of HDF5 that Squall uses.
#pragma once

#include <cstdint>
#include <filesystem>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace squall {

enum class Hdf5Type { int32, int64, float32, float64 };

// A file to write, in the earliest format, which every HDF5 release reads. The library need not be
// thread-safe: only one of these exists at a time. Groups are made as paths need them.
class Hdf5File {
 public:
  using Extents = std::vector<std::size_t>;

  enum class Mode { replace, extend };

  // `label` names the file in error messages.
  Hdf5File(const std::filesystem::path& path, std::string label, Mode mode = Mode::replace);
  Hdf5File(const Hdf5File&) = delete;
  Hdf5File& operator=(const Hdf5File&) = delete;
  ~Hdf5File();

  // A scalar of fixed length with no terminator, as PyFR writes text.
  void write_text(const std::string& path, const std::string& text);
  void write_integer(const std::string& path, std::int64_t value);

  void create_array(const std::string& path, Hdf5Type type, const Extents& extents);
  void write_rows(const std::string& path, std::size_t first, std::size_t count, const void* rows);
  void write_attribute(const std::string& path, const std::string& name, const Extents& extents,
                       const double* values);

  // Arrays of doubles that grow by rows, each of these extents.
  void create_series(const std::string& path, const Extents& row);
  void append_rows(const std::string& path, std::size_t count, const double* rows);

  // Empty if there is nothing at the path.
  std::optional<Extents> extents(const std::string& path) const;
  std::vector<double> read_reals(const std::string& path) const;

  void label_dimension(const std::string& path, int dimension, const std::string& label);
  void attach_scale(const std::string& path, int dimension, const std::string& scale,
                    const std::string& name);

  // Unlike the destructor, this reports a failure.
  void close();

 private:
  class Handle;

  std::int64_t check(std::int64_t status) const;
  Handle make_space(const Extents& extents) const;
  Handle make_dataset(const std::string& path, std::int64_t type, const Extents& extents) const;
  Handle open_dataset(const std::string& path) const;
  Handle link_options() const;

  std::unique_lock<std::mutex> lock_;
  std::string label_;
  std::int64_t file_ = -1;
};

}  // namespace squall
