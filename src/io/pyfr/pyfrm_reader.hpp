// Reads a .pyfrm mesh: the whole of it, or only one rank's part.
#pragma once

#include "io/hdf5/reader.hpp"
#include "partition/mesh_part.hpp"

namespace squall {

// Records where each part's elements of each shape lie in a partitioning's list.
struct StoredPartitioning {
  struct Range {
    std::size_t first = 0;
    std::size_t count = 0;
  };

  std::string name;
  std::vector<PerShape<Range>> parts;
};

class PyfrmReader {
 public:
  explicit PyfrmReader(const std::filesystem::path& path);

  int element_count(Shape shape) const { return counts_[shape]; }

  int dimensions() const { return dimensions_with(counts_[Shape::hex]); }

  Mesh read() const;

  // Returns the names of the point sets that `pyfr sampler add` stored.
  std::vector<std::string> point_set_names() const { return file_.children("plugins/sampler"); }
  std::vector<Point> point_set(const std::string& name) const;

  // Returns the names in sorted order.
  std::vector<std::string> partitioning_names() const { return file_.children("partitionings"); }
  void require_partitioning(const std::string& name) const;
  StoredPartitioning partitioning(const std::string& name) const;

  // Returns each element's part. Refuses a partitioning that does not give each exactly one.
  Owners owners(const StoredPartitioning& partitioning) const;

  MeshPart read_part(const StoredPartitioning& partitioning, int rank) const;

 private:
  void read_codec();
  void find_elements();
  void refuse_other_solids() const;

  // Reads the listed elements, keeping the file's own numbers for nodes and neighbours.
  ElementBlock read_block(Shape shape, const std::vector<int>& elements) const;

  // Reads the listed elements as a mesh of their own. Faces towards other elements lead nowhere.
  Mesh read(const ElementLists& elements) const;

  void read_nodes(Mesh& mesh) const;
  ElementLists members(const StoredPartitioning& partitioning, int rank) const;
  std::vector<int> neighbours(const StoredPartitioning& partitioning, int rank) const;
  Error damaged(const StoredPartitioning& partitioning) const;

  Hdf5Reader file_;
  std::vector<std::string> boundaries_;
  std::vector<std::optional<FaceLink>> codec_;  // An entry is empty if no face may lead to it.
  PerShape<int> orders_ = for_every_shape(1);
  PerShape<int> counts_;
  int node_count_ = 0;
};

}  // namespace squall
