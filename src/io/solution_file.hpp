// Writes a .pyfrs file in the layout of PyFR 3.1.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "base/pending_file.hpp"
#include "element/shape.hpp"
#include "io/hdf5.hpp"

namespace squall {

struct SolutionHeader {
  struct Block {
    int elements = 0;
    std::vector<Point> points;
  };

  std::string creator;
  std::string mesh_uuid;
  std::string config;
  std::string stats;
  int order = 0;
  bool single_precision = false;
  PerShape<Block> blocks;
};

// The file takes its name only when it is committed.
class SolutionFile {
 public:
  SolutionFile(const std::filesystem::path& path, const SolutionHeader& header);

  // Consecutive elements from `first` on: their ranks, and [element][variable][point].
  void write_rows(Shape shape, std::size_t first, std::span<const int> ranks, const void* rows);

  void commit();

 private:
  std::string dataset(Shape shape) const;

  PendingFile pending_;
  Hdf5File file_;
  int order_;
};

}  // namespace squall
