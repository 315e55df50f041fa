// Reads a .pyfrs file that Squall or PyFR 3 wrote.
#pragma once

#include "config/config.hpp"
#include "element/shape.hpp"
#include "io/hdf5/reader.hpp"

namespace squall {

struct MeshIdentity {
  std::string file;
  std::string uuid;
  PerShape<int> elements;
};

class PyfrsReader {
 public:
  // A block describes the dataset of one shape's values, [element][field][point].
  struct Block {
    std::string path;
    int order = 0;
    int elements = 0;  // The count is 0 if the file lacks the shape.
    bool is_subset = false;
  };

  explicit PyfrsReader(const std::filesystem::path& path);

  const Hdf5Reader& file() const { return file_; }

  // Returns the settings with which the case ran, as this release must be told them.
  Config config() const;
  Config stats() const;

  // Returns the configuration of the first run, and that of each restart that changed it.
  std::vector<std::string> config_history() const;

  double time() const { return time_; }
  const std::string& prefix() const { return prefix_; }
  const std::vector<std::string>& fields() const { return fields_; }
  const Block& block(Shape shape) const { return blocks_[shape]; }
  int dimensions() const { return dimensions_with(blocks_[Shape::hex].elements); }

  // Throws unless the solution is on this mesh. With `force`, equal element counts are enough. The
  // message ends with `advice`.
  void require_mesh(const MeshIdentity& mesh, bool force, std::string_view advice = {}) const;

  // Returns the reference solution points, or none if the file does not give them.
  std::vector<Point> points(Shape shape) const;

  // Each row has an element number, which must be below `in_mesh`, and the rank that held it.
  std::vector<int> elements(Shape shape, int in_mesh) const;
  std::vector<int> ranks(Shape shape) const;

  // Returns the values of the listed rows, which must ascend.
  std::vector<double> values(Shape shape, std::span<const int> rows) const;

 private:
  void find_block(Shape shape);

  Hdf5Reader file_;
  double time_ = 0;
  std::string prefix_;
  std::vector<std::string> fields_;
  PerShape<Block> blocks_;
};

}  // namespace squall
