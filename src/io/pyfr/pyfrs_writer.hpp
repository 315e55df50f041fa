// Writes a .pyfrs file in the layout of PyFR 3.1.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "element/shape.hpp"
#include "io/hdf5/writer.hpp"
#include "os/pending_file.hpp"

namespace squall {

// A small array is a dataset that is written in one piece.
struct SmallArray {
  std::string path;
  Hdf5Type type;
  Extents extents;
  std::vector<std::byte> bytes;
};

struct SolutionHeader {
  struct Block {
    int elements = 0;
    std::vector<Point> points;
    std::vector<std::int64_t> subset;  // These element numbers are left out for a whole mesh.
  };

  std::string creator;
  std::string mesh_uuid;
  std::vector<std::string> configs;  // The first run has one, as has each restart that changed it.
  std::string stats;
  std::string prefix;
  std::size_t fields = 0;
  int order = 0;
  bool single_precision = false;
  PerShape<Block> blocks;
  std::vector<SmallArray> extras = {};
};

// Gives a dataset the reference points of its values, as the attribute `pts`.
void write_points(Hdf5Writer& file, const std::string& path, Shape shape,
                  std::span<const Point> points);

// The file takes its name only when it is committed.
class PyfrsWriter {
 public:
  PyfrsWriter(const Destination& target, const SolutionHeader& header);

  // Writes consecutive elements from `first` on. `rows` is [element][field][point].
  void write_rows(Shape shape, std::size_t first, std::span<const int> ranks, const void* rows);

  // Gives access to the file, for datasets of the caller's own.
  Hdf5Writer& file() { return file_; }

  void commit();

 private:
  std::string dataset(Shape shape) const;

  PendingFile pending_;
  Hdf5Writer file_;
  std::string stem_;
};

}  // namespace squall
