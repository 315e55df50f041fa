#include "post/wall_profile.hpp"

#include "post/chosen_boundaries.hpp"

namespace squall {
namespace {

// Returns the boundary's faces in order along it. A face's `element` is here a row of the flow.
std::vector<ElementFace> faces_in_order(const StoredFlow& flow, int boundary) {
  const Mesh& mesh = flow.mesh();
  const auto node = [&](const ElementFace& face, int end) {
    return mesh.blocks[face.shape].corner(flow.block(face.shape).elements[face.element],
                                          face_ring(face.shape, face.face)[end]);
  };
  std::multimap<int, ElementFace> by_start;
  std::set<int> ends;
  for (const Shape shape : flow.shapes()) {
    for (int row = 0; row < std::ssize(flow.block(shape).elements); ++row) {
      const Element& element = mesh.blocks[shape].elements[flow.block(shape).elements[row]];
      for (int face = 0; face < face_count(shape); ++face) {
        if (element.links[face].boundary != boundary) continue;
        by_start.emplace(node({shape, row, face}, 0), ElementFace{shape, row, face});
        ends.insert(node({shape, row, face}, 1));
      }
    }
  }

  std::vector<int> starts;
  for (const auto& [start, face] : by_start) starts.push_back(start);
  const auto precedence = [&](int at) {
    return std::tuple(ends.contains(at), -mesh.nodes[at].x, at);
  };
  std::sort(starts.begin(), starts.end(),
            [&](int a, int b) { return precedence(a) < precedence(b); });
  std::vector<ElementFace> faces;
  for (const int start : starts) {
    for (auto next = by_start.find(start); next != by_start.end();
         next = by_start.find(node(faces.back(), 1))) {
      faces.push_back(next->second);
      by_start.erase(next);
    }
  }
  return faces;
}

// Returns points along each face in turn, anticlockwise round the element.
std::vector<Point> outline_points(Shape shape, int divisions) {
  std::vector<Point> points;
  for (int face = 0; face < face_count(shape); ++face) {
    for (int i = 0; i <= divisions; ++i)
      points.push_back(face_point(
          shape, face, {(runs_anticlockwise(face) ? 1 : -1) * (2.0 * i / divisions - 1), 0}));
  }
  return points;
}

// The direction is turned a little anticlockwise, so that round-off does not choose the sign of the
// stress on a wall at right angles to it.
Point downstream_of(const WallOptions& options) {
  const Point stream = options.free_stream ? Point(options.free_stream->velocity) : Point{1, 0};
  return stream + 1e-4 * Point{-stream.y, stream.x};
}

struct WallColumns {
  std::vector<ReportTable::Column> names() const {
    std::vector<ReportTable::Column> columns{{"x"}, {"y"}, {"p"}};
    if (loads.has_coefficients()) columns.push_back({"cp"});
    if (loads.has_friction()) columns.push_back({"tau"});
    if (loads.has_friction() && loads.has_coefficients()) columns.push_back({"cf"});
    return columns;
  }

  std::vector<Cell> values(FlowSampler& sampler, int point, int face) const {
    const double p = sampler.values(point)[pressure];
    std::vector<Cell> row{sampler.position(point).x, sampler.position(point).y, p};
    if (loads.has_coefficients()) row.emplace_back(loads.cp(p));
    if (!loads.has_friction()) return row;

    const Point normal = sampler.normal(point, face);
    const Point along{-normal.y, normal.x};
    const double stress = (dot(along, downstream) < 0 ? -1 : 1) *
                          dot(loads.shear(sampler.state_and_gradient(point), normal), along);
    row.emplace_back(stress);
    if (loads.has_coefficients()) row.emplace_back(loads.coefficient(stress));
    return row;
  }

  WallLoads loads;
  int pressure;  // This is the pressure's index in a sample.
  Point downstream;
};

}  // namespace

ReportTable wall_profile(const StoredFlow& flow, const WallOptions& options) {
  const int pressure = flow.require_pressure();
  const std::vector<int> boundaries = chosen_boundaries(flow, options.boundaries);
  const int divisions = options.divisions.value_or(flow.block(flow.shapes().front()).divisions());
  PerShape<std::optional<FlowSampler>> samplers;
  for (const Shape shape : flow.shapes())
    samplers[shape].emplace(flow, shape, outline_points(shape, divisions), true);
  const WallColumns columns{{flow, options}, pressure, downstream_of(options)};

  ReportTable profile{columns.names()};
  if (boundaries.size() > 1) profile.columns.push_back({"boundary"});
  for (const int boundary : boundaries) {
    const std::string& name = flow.mesh().boundaries[boundary];
    for (const auto& [shape, element, face] : faces_in_order(flow, boundary)) {
      samplers[shape]->enter(element);
      for (int point = face * (divisions + 1); point < (face + 1) * (divisions + 1); ++point) {
        profile.rows.push_back(columns.values(*samplers[shape], point, face));
        if (boundaries.size() > 1) profile.rows.back().emplace_back(name);
      }
    }
  }
  return profile;
}

}  // namespace squall
