// Reads a .pyfrs file of Squall's or of PyFR 3's.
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
  // One shape's values, [element][field][point].
  struct Block {
    std::string path;
    int order = 0;
    int elements = 0;  // none if the file lacks the shape
    bool is_subset = false;
  };

  explicit PyfrsReader(const std::filesystem::path& path);

  const Hdf5Reader& file() const { return file_; }
  Config config() const;
  Config stats() const;

  // The first run's, and one for each restart that changed it.
  std::vector<std::string> config_history() const;

  double time() const { return time_; }
  const std::string& prefix() const { return prefix_; }
  const std::vector<std::string>& fields() const { return fields_; }
  const Block& block(Shape shape) const { return blocks_[shape]; }

  // With `force`, any mesh with as many elements will do.
  void require_mesh(const MeshIdentity& mesh, bool force) const;

  // Empty if the file does not say where they are.
  std::vector<Point> points(Shape shape) const;

  // By row: the element's number in a mesh that has so many, and the rank that held it.
  std::vector<int> elements(Shape shape, int in_mesh) const;
  std::vector<int> ranks(Shape shape) const;

  // Of these rows, which ascend.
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
