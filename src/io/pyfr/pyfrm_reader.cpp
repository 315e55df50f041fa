#include "io/pyfr/pyfrm_reader.hpp"

#include "base/ranges.hpp"
#include "base/text.hpp"
#include "io/pyfr/identify.hpp"
#include "io/pyfr/pyfrm_layout.hpp"
#include "mesh/connectivity.hpp"

namespace squall {
namespace {

// These limits keep the counts of nodes and faces within an int.
constexpr std::size_t max_elements = 250'000'000;
constexpr std::size_t max_nodes = 2'000'000'000;

Point unpack_point(const std::byte*& at, int dimensions) {
  std::array<double, 3> values{};
  for (int axis = 0; axis < dimensions; ++axis) values[axis] = unpack<double>(at);
  return Point::load(values.data(), dimensions);
}

bool is_finite(Point point) {
  return std::isfinite(point.x + point.y + point.z);
}

}  // namespace

PyfrmReader::PyfrmReader(const std::filesystem::path& path) : file_(path) {
  if (!file_.has("codec")) throw bad_input("{}: {}", file_.label(), describe_other_hdf5(file_));
  require_known_version(file_);
  refuse_other_solids();
  const std::size_t nodes = value_count(file_.extents("nodes"));
  if (nodes > max_nodes) throw file_.error("nodes", "has more than 2,000 million nodes");
  node_count_ = static_cast<int>(nodes);
  find_elements();
  read_codec();
}

void PyfrmReader::refuse_other_solids() const {
  std::vector<std::string> counts;
  for (const auto& [path, noun, plural] : {std::array{"eles/tet", "tetrahedron", "tetrahedra"},
                                           {"eles/pri", "prism", "prisms"},
                                           {"eles/pyr", "pyramid", "pyramids"}}) {
    if (file_.has(path))
      counts.push_back(counted(static_cast<Index>(value_count(file_.extents(path))), noun, plural));
  }
  if (counts.empty()) return;
  throw bad_input("{}: the mesh has {}, and in 3D Squall takes only hexahedra", file_.label(),
                  listed(counts));
}

void PyfrmReader::find_elements() {
  for (const std::string& name : file_.children("eles")) {
    const std::string path = "eles/" + name;
    const auto* const shape = std::find_if(all_shapes.begin(), all_shapes.end(),
                                           [&](Shape s) { return shape_name(s) == name; });
    if (shape == all_shapes.end())
      throw file_.error(path, "holds no triangles, quadrilaterals or hexahedra");
    int& order = orders_[*shape];
    while (!file_.holds(path, pyfrm::element_record(*shape, order))) {
      if (++order > pyfrm::max_order)
        throw file_.error(path, "does not hold elements of order 1 to 5 in PyFR 3's layout");
    }
    const std::size_t count = value_count(file_.extents(path));
    if (count > max_elements) throw file_.error(path, "has more than 250 million elements");
    counts_[*shape] = static_cast<int>(count);
  }
  if (sum_over(counts_) == 0) throw file_.error("eles", "holds no element");
  if (dimensions() == 3 && sum_over(counts_) > counts_[Shape::hex])
    throw file_.error("eles", "holds plane elements beside its hexahedra");
  if (file_.holds("nodes", pyfrm::node_record(5 - dimensions())))
    throw file_.error("nodes", "is not in the dimensions of the elements");
}

void PyfrmReader::read_codec() {
  for (const std::string& entry : file_.texts("codec")) {
    std::optional<FaceLink>& link = codec_.emplace_back();
    if (entry.starts_with(pyfrm::boundary_prefix)) {
      link = FaceLink{.boundary = static_cast<int>(boundaries_.size())};
      boundaries_.push_back(lower_case(entry.substr(pyfrm::boundary_prefix.size())));
    }
    for (const Shape shape : all_shapes) {
      for (int face = 0; face < face_count(shape); ++face) {
        if (entry == pyfrm::face_code(shape, face))
          link = FaceLink{.shape = shape, .face = static_cast<std::uint8_t>(face)};
      }
    }
  }
}

ElementBlock PyfrmReader::read_block(Shape shape, const std::vector<int>& elements) const {
  const std::string path = pyfrm::elements_path(shape);
  const Hdf5Type record = pyfrm::element_record(shape, orders_[shape]);
  std::vector<std::byte> bytes(elements.size() * record.bytes());
  file_.read_rows(path, record, 1, elements, bytes.data());

  ElementBlock block{shape, orders_[shape], {}, {}};
  const std::byte* next = bytes.data();
  for (const int number : elements) {
    const auto require = [&](bool holds, std::string_view part) {
      if (!holds)
        throw file_.error(
            path, fmt::format("is damaged: element {} has a {} that does not exist", number, part));
    };
    for (int k = 0; k < point_count(shape, block.order); ++k) {
      const auto node = unpack<std::int64_t>(next);
      require(node >= 0 && node < node_count_, "node");
      block.nodes.push_back(static_cast<int>(node));
    }
    Element& element = block.elements.emplace_back(Element{number, unpack<std::int8_t>(next) != 0});
    for (FaceLink& link : std::span(element.links).first(face_count(shape))) {
      const auto code = unpack<std::uint16_t>(next);
      const auto neighbour = unpack<std::int64_t>(next);
      require(code < codec_.size() && codec_[code], "neighbour");
      link = codec_[code].value();
      if (link.on_boundary()) continue;
      require(neighbour >= 0 && neighbour < counts_[link.shape], "neighbour");
      link.element = static_cast<int>(neighbour);
    }
  }
  return block;
}

void PyfrmReader::read_nodes(Mesh& mesh) const {
  std::vector<bool> is_used(node_count_);
  for (const ElementBlock& block : mesh.blocks.values) {
    for (const int node : block.nodes) is_used[node] = true;
  }
  std::vector<int> used;
  for (int node = 0; node < node_count_; ++node) {
    if (is_used[node]) used.push_back(node);
  }
  for (ElementBlock& block : mesh.blocks.values) {
    for (int& node : block.nodes) node = position_in(used, node);
  }

  std::vector<std::byte> bytes(used.size() * pyfrm::node_record(dimensions()).bytes());
  file_.read_rows("nodes", pyfrm::node_record(dimensions()), 1, used, bytes.data());
  const std::byte* next = bytes.data();
  for (const int node : used) {
    const Point position = mesh.nodes.emplace_back(unpack_point(next, dimensions()));
    unpack<std::uint16_t>(next);
    if (!is_finite(position))
      throw file_.error("nodes", fmt::format("is damaged: node {} has no position", node));
  }
}

Mesh PyfrmReader::read(const ElementLists& elements) const {
  Mesh mesh;
  mesh.file = file_.label();
  mesh.uuid = file_.text("mesh-uuid");
  mesh.boundaries = boundaries_;
  for (const Shape shape : all_shapes) {
    mesh.blocks[shape] = read_block(shape, elements[shape]);
    for (Element& element : mesh.blocks[shape].elements) {
      for (FaceLink& link : element.links)
        link.element = position_in(elements[link.shape], link.element);
    }
  }
  read_nodes(mesh);
  complete_links(mesh);
  return mesh;
}

Mesh PyfrmReader::read() const {
  ElementLists all;
  for (const Shape shape : all_shapes) {
    all[shape].resize(counts_[shape]);
    std::iota(all[shape].begin(), all[shape].end(), 0);
  }
  return read(all);
}

std::vector<Point> PyfrmReader::point_set(const std::string& name) const {
  const std::string path = "plugins/sampler/" + name;
  const Hdf5Type record = pyfrm::sample_record(dimensions());
  const std::vector<std::byte> bytes = file_.read_all<std::byte>(path, record);
  std::vector<Point> points;
  for (std::size_t start = 0; start < bytes.size(); start += record.bytes()) {
    const std::byte* first_member = &bytes[start];
    const Point point = points.emplace_back(unpack_point(first_member, dimensions()));
    if (!is_finite(point)) throw file_.error(path, "has a point with no position");
  }
  if (points.empty()) throw file_.error(path, "holds no point");
  return points;
}

}  // namespace squall
