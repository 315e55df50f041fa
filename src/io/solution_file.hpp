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
    std::vector<std::int64_t> subset;  // the elements' numbers, unless they are all there
  };

  std::string creator;
  std::string mesh_uuid;
  std::string config;
  std::string stats;
  std::string prefix;
  std::size_t fields = 0;
  int order = 0;
  bool single_precision = false;
  PerShape<Block> blocks;
};

// The file takes its name only when it is committed.
class SolutionFile {
 public:
  SolutionFile(const std::filesystem::path& path, const SolutionHeader& header);

  // Consecutive elements from `first` on: their ranks, and [element][field][point].
  void write_rows(Shape shape, std::size_t first, std::span<const int> ranks, const void* rows);

  void commit();

 private:
  std::string dataset(Shape shape) const;

  PendingFile pending_;
  Hdf5File file_;
  std::string stem_;
};

}  // namespace squall
