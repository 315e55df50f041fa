// Writes an HDF5 file, in the earliest format, which every HDF5 release reads.
#pragma once

#include "io/hdf5/reader.hpp"
#include "os/pending_file.hpp"

namespace squall {

// A writer can read too, so as to extend a file. It makes groups as paths need them.
class Hdf5Writer final : public Hdf5Reader {
 public:
  enum class Mode { replace, extend };

  // `label` names the file in error messages.
  Hdf5Writer(const std::filesystem::path& path, std::string label, Mode mode = Mode::replace);

  // Text has a fixed length and no terminator, as in PyFR. write_text makes a scalar dataset.
  void write_text(const std::string& path, const std::string& text);
  void write_texts(const std::string& path, const std::vector<std::string>& texts);

  // Empty extents make a scalar.
  void write_array(const std::string& path, const Hdf5Type& type, const Extents& extents,
                   const void* values);
  void write_attribute(const std::string& path, const std::string& name, const Hdf5Type& type,
                       const Extents& extents, const void* values);

  void create_array(const std::string& path, const Hdf5Type& type, const Extents& extents);
  void write_rows(const std::string& path, std::size_t first, std::size_t count, const void* rows);

  // A series is an array of doubles with a changing number of rows, each of the extents `row`.
  void create_series(const std::string& path, const Extents& row);
  void resize_series(const std::string& path, std::size_t rows);
  void append_rows(const std::string& path, std::size_t count, const double* rows);

  void label_dimension(const std::string& path, int dimension, const std::string& label);
  void attach_scale(const std::string& path, int dimension, const std::string& scale,
                    const std::string& name);

  void remove(const std::string& path);

  // Unlike the destructor, this reports a failure.
  void close();

 private:
  Error library_failure() const override;
  void write_padded(const std::string& path, const std::vector<std::string>& texts,
                    const Extents& extents);
  Handle make_dataset(const std::string& path, std::int64_t type, std::int64_t space,
                      std::int64_t layout = 0) const;
};

// Changes a copy of the file, which then replaces it.
void edit_copy(const Destination& target, const std::function<void(Hdf5Writer&)>& edit);

// Lengthens a file by `bytes`, or throws and leaves it as it was. The library writes into that
// room, and gives back the rest when it closes the file.
void reserve_room(const std::filesystem::path& path, std::size_t bytes);

}  // namespace squall
