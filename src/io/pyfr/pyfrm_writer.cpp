#include "io/pyfr/pyfrm_writer.hpp"

#include <limits>
#include <set>

#include "io/hdf5/writer.hpp"
#include "io/pyfr/pyfrm_layout.hpp"
#include "io/pyfr/pyfrs_writer.hpp"
#include "os/pending_file.hpp"

namespace squall {
namespace {

class Codec {
 public:
  explicit Codec(const Mesh& mesh) {
    for (const Shape shape : {Shape::tri, Shape::quad, Shape::hex}) {
      if (mesh.blocks[shape].size() == 0) continue;
      entries_.push_back(pyfrm::elements_path(shape));
      first_face_[shape] = entries_.size();
      for (int face = 0; face < face_count(shape); ++face)
        entries_.push_back(pyfrm::face_code(shape, face));
    }
    first_boundary_ = entries_.size();
    for (const std::string& name : mesh.boundaries)
      entries_.push_back(std::string(pyfrm::boundary_prefix) + name);
    if (entries_.size() > std::numeric_limits<std::int16_t>::max())
      throw bad_input("{} has more boundaries than a .pyfrm file can hold", mesh.file);
  }

  const std::vector<std::string>& entries() const { return entries_; }

  void pack_face(std::byte*& at, const FaceLink& link) const {
    pack(at, static_cast<std::int16_t>(link.on_boundary() ? first_boundary_ + link.boundary
                                                          : first_face_[link.shape] + link.face));
    pack<std::int64_t>(at, link.element);
  }

 private:
  std::vector<std::string> entries_;
  PerShape<std::size_t> first_face_;
  std::size_t first_boundary_;
};

void write_nodes(Hdf5Writer& file, const Mesh& mesh) {
  std::vector<std::uint16_t> valencies(mesh.nodes.size());
  for (const ElementBlock& block : mesh.blocks.values) {
    for (const int node : block.nodes) ++valencies[node];
  }
  std::vector<std::byte> bytes(mesh.nodes.size() * pyfrm::node_record(mesh.dimensions()).bytes());
  std::byte* next = bytes.data();
  for (std::size_t node = 0; node < mesh.nodes.size(); ++node) {
    for (int axis = 0; axis < mesh.dimensions(); ++axis) pack(next, mesh.nodes[node][axis]);
    pack(next, valencies[node]);
  }
  file.write_array("nodes", pyfrm::node_record(mesh.dimensions()), {mesh.nodes.size()},
                   bytes.data());
}

void write_elements(Hdf5Writer& file, const ElementBlock& block, const Codec& codec) {
  const Hdf5Type record = pyfrm::element_record(block.shape, block.order);
  std::vector<std::byte> bytes(block.elements.size() * record.bytes());
  std::byte* next = bytes.data();
  for (int element = 0; element < block.size(); ++element) {
    for (const int node : block.nodes_of(element)) pack<std::int64_t>(next, node);
    pack(next, block.elements[element].curved);
    for (int face = 0; face < face_count(block.shape); ++face)
      codec.pack_face(next, block.elements[element].links[face]);
  }
  const std::string path = pyfrm::elements_path(block.shape);
  file.write_array(path, record, {block.elements.size()}, bytes.data());
  write_points(file, path, block.shape, lattice_points(block.shape, block.order));
}

// PyFR's partitioner keeps these pairs together. It does not mind which sides they belong to.
void write_periodic_pairs(Hdf5Writer& file, const Mesh& mesh, const Codec& codec) {
  std::vector<FaceLink> sides;
  for (const ElementBlock& block : mesh.blocks.values) {
    for (const Element& element : block.elements) {
      for (const FaceLink& link : element.links) {
        if (!link.periodic || !link.is_left) continue;
        sides.insert(sides.end(),
                     {mesh.blocks[link.shape].elements[link.element].links[link.face], link});
      }
    }
  }
  if (sides.empty()) return;
  std::vector<std::byte> bytes(sides.size() * pyfrm::face_record().bytes());
  std::byte* next = bytes.data();
  for (const FaceLink& side : sides) codec.pack_face(next, side);
  file.write_array("periodic/0", pyfrm::face_record(), {sides.size() / 2, 2}, bytes.data());
}

// Writes lists end to end, with their offsets in the attribute `regions`. With `has_rows`, that
// attribute is a matrix, each row of which bounds `per_row` lists.
void write_lists(Hdf5Writer& file, const std::string& path,
                 const std::vector<std::vector<std::int64_t>>& lists, std::size_t per_row,
                 bool has_rows) {
  std::vector<std::int64_t> values;
  std::vector<std::int64_t> regions;
  for (std::size_t i = 0; i < lists.size(); ++i) {
    if (i % per_row == 0) regions.push_back(std::ssize(values));
    values.insert(values.end(), lists[i].begin(), lists[i].end());
    regions.push_back(std::ssize(values));
  }
  file.write_array(path, {Hdf5Type::int64}, {values.size()}, values.data());
  file.write_attribute(
      path, "regions", {Hdf5Type::int64},
      has_rows ? Extents{lists.size() / per_row, per_row + 1} : Extents{regions.size()},
      regions.data());
}

// Elements are listed in PyFR's order. With one part, curved elements come first. Otherwise those
// that touch another part come first, and within each group straight ones precede curved ones.
void write_partitioning(Hdf5Writer& file, const std::string& name, const Mesh& mesh,
                        const Owners& owners, int parts) {
  std::vector<Shape> shapes(all_shapes.begin(), all_shapes.end());
  std::erase_if(shapes, [&](Shape shape) { return mesh.blocks[shape].size() == 0; });
  std::vector<std::vector<std::int64_t>> lists(parts * shapes.size());
  std::vector<std::set<std::int64_t>> touched(parts);
  for (std::size_t column = 0; column < shapes.size(); ++column) {
    const Shape shape = shapes[column];
    std::array<std::vector<int>, 4> groups;
    for (int number = 0; number < mesh.blocks[shape].size(); ++number) {
      const Element& element = mesh.blocks[shape].elements[number];
      const int part = owners[shape][number];
      bool touches = false;
      for (const FaceLink& link : element.links) {
        if (link.element == FaceLink::none || owners[link.shape][link.element] == part) continue;
        touched[part].insert(owners[link.shape][link.element]);
        touches = true;
      }
      groups[(touches ? 0 : 2) + (element.curved == (parts == 1) ? 0 : 1)].push_back(number);
    }
    for (const std::vector<int>& group : groups) {
      for (const int number : group)
        lists[owners[shape][number] * shapes.size() + column].push_back(number);
    }
  }

  const std::string path = pyfrm::partitioning_path(name);
  write_lists(file, path + "/eles", lists, shapes.size(), true);
  if (parts == 1) return;
  std::vector<std::vector<std::int64_t>> neighbours(parts);
  for (int part = 0; part < parts; ++part)
    neighbours[part].assign(touched[part].begin(), touched[part].end());
  write_lists(file, path + "/neighbours", neighbours, parts, false);
}

}  // namespace

void write_pyfrm(const Destination& target, const Mesh& mesh, const std::string& creator) {
  PendingFile pending(target);
  Hdf5Writer file(pending.path(), target.path.string());
  const Codec codec(mesh);
  const std::int64_t version = 1;
  file.write_array("version", {Hdf5Type::int64}, {}, &version);
  file.write_text("creator", creator);
  file.write_text("mesh-uuid", mesh.uuid);
  file.write_texts("codec", codec.entries());
  write_nodes(file, mesh);
  Owners owners;
  for (const ElementBlock& block : mesh.blocks.values) {
    if (block.size() > 0) write_elements(file, block, codec);
    owners[block.shape].resize(block.size());
  }
  write_periodic_pairs(file, mesh, codec);
  write_partitioning(file, "1", mesh, owners, 1);
  file.close();
  pending.commit();
}

void add_partitioning(const std::filesystem::path& path, const std::string& name, const Mesh& mesh,
                      const Owners& owners, int parts) {
  edit_copy(path, [&](Hdf5Writer& file) {
    if (file.has(pyfrm::partitioning_path(name))) file.remove(pyfrm::partitioning_path(name));
    write_partitioning(file, name, mesh, owners, parts);
  });
}

void remove_partitioning(const std::filesystem::path& path, const std::string& name) {
  edit_copy(path, [&](Hdf5Writer& file) { file.remove(pyfrm::partitioning_path(name)); });
}

}  // namespace squall
