// The little of HDF5 that Squall uses.
#pragma once

#include <cstdint>
#include <filesystem>
#include <mutex>
#include <span>
#include <string>
#include <vector>

namespace squall {

enum class Hdf5Type { int32, int64, float32, float64 };

// A new file in the earliest format, which every HDF5 release reads. The library need not be
// thread-safe: only one of these exists at a time. Groups are made as paths need them.
class Hdf5File {
 public:
  using Extents = std::vector<std::size_t>;

  // `label` names the file in error messages.
  Hdf5File(const std::filesystem::path& path, std::string label);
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

  // Unlike the destructor, this reports a failure.
  void close();

 private:
  class Handle;

  std::int64_t check(std::int64_t status) const;
  Handle make_space(const Extents& extents) const;
  Handle make_dataset(const std::string& path, std::int64_t type, const Extents& extents) const;

  std::unique_lock<std::mutex> lock_;
  std::string label_;
  std::int64_t file_ = -1;
};

}  // namespace squall
