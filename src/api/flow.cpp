#include "squall/flow.hpp"

#include "api/command.hpp"
#include "api/flow_parts.hpp"
#include "post/corrected_gradient.hpp"
#include "post/flow_grid.hpp"
#include "post/raster.hpp"
#include "post/wall_profile.hpp"
#include "settings/free_stream.hpp"

namespace squall {
namespace {

std::shared_ptr<Flow::Parts> read_flow(const std::filesystem::path& mesh,
                                       const std::filesystem::path& solution, bool force) {
  const PyfrsReader file(solution);
  const auto whole = std::make_shared<WholeMesh>(WholeMesh{mesh_of(mesh, file)});
  auto parts = std::make_shared<Flow::Parts>(Flow::Parts{whole, {whole->mesh, file, force}});
  Config stats = file.stats();
  for (const std::string& name : stats.sections_starting("")) {
    const Section section = stats.section(name);
    for (const std::string& key : section.keys())
      parts->stats[name][key] = section.as_written(key).value();
  }
  return parts;
}

int checked_divisions(const StoredFlow& flow, std::optional<int> divisions) {
  if (!divisions) return flow.block(flow.shapes().front()).divisions();
  if (*divisions < 1 || *divisions > max_divisions)
    throw bad_input("divisions must be from 1 to {}, not {}", max_divisions, *divisions);
  return *divisions;
}

Columns profile_columns(const StoredFlow& flow, const WallOptions& options) {
  const ReportTable profile = wall_profile(flow, options);
  Columns columns;
  for (const ReportTable::Column& column : profile.columns) columns.names.push_back(column.key);
  for (const std::vector<Cell>& row : profile.rows) {
    for (const Cell& cell : row) columns.values.push_back(std::get<double>(cell));
  }
  return columns;
}

Columns surface_columns(const StoredFlow& flow, const WallOptions& options) {
  const std::string pressure = flow.fields().default_names()[flow.require_pressure()];
  VtkGrid grid = boundary_grid(flow, options, {"x", "y", "z", pressure}, /*is_double=*/true);
  grid.point_data[3].name = "p";
  Columns columns;
  for (const auto& [name, components, values] : grid.point_data) {
    for (int axis = 0; axis < components; ++axis)
      columns.names.push_back(components == 1 ? name : name + '_' + axis_names[axis]);
  }
  for (std::size_t point = 0; point < grid.point_count; ++point) {
    for (const auto& [name, components, values] : grid.point_data)
      std::copy_n(&std::get<std::vector<double>>(values)[point * components], components,
                  std::back_inserter(columns.values));
  }
  return columns;
}

}  // namespace

std::vector<Point> as_points(const std::vector<Position>& positions, int dimensions) {
  std::vector<Point> points;
  for (const auto& [x, y, z] : positions) {
    if (!std::isfinite(x + y + z) || (dimensions == 2 && z != 0))
      throw bad_input("({}, {}, {}) is no point of a flow in {} dimensions", x, y, z, dimensions);
    points.emplace_back(x, y, z);
  }
  return points;
}

Flow::Flow(const std::filesystem::path& mesh, const std::filesystem::path& solution, bool force)
    : Flow(read_flow(mesh, solution, force)) {}

Flow::Flow(std::shared_ptr<Parts> parts) : parts_(std::move(parts)) {}

int Flow::dimensions() const {
  return parts_->flow.dimensions();
}

double Flow::time() const {
  return parts_->flow.time();
}

std::vector<std::string> Flow::fields() const {
  return parts_->flow.fields().names();
}

std::vector<std::string> Flow::default_fields() const {
  return parts_->flow.fields().default_names();
}

std::vector<double> Flow::values(const std::string& field) const {
  return values_at_solution_points(parts_->flow, parts_->flow.fields().quantity(field));
}

std::vector<double> Flow::sample(const std::vector<Position>& points,
                                 const std::vector<std::string>& fields,
                                 bool allows_outside) const {
  const StoredFlow& flow = parts_->flow;
  const std::vector<FlowQuantity> quantities = flow.fields().quantities(fields);
  std::optional<MeshPart>& part = parts_->whole->part;
  if (!part) part = part_of(flow);
  const std::vector<Point> positions = as_points(points, dimensions());
  const std::vector<FlowPoint> located = locate_in_flow(flow, *part, positions);
  if (!allows_outside) require_inside(flow, located, positions);
  return values_at(flow, located, quantities, Interpolated::conserved);
}

double Flow::integrate(const std::string& field) const {
  return integral_of(parts_->flow, parts_->flow.fields().quantity(field));
}

Columns Flow::wall(const std::string& boundary, std::optional<int> divisions) const {
  StoredFlow& flow = parts_->flow;
  WallOptions options{{boundary}, checked_divisions(flow, divisions), false, {}};
  if (const auto stream =
          find_free_stream(flow.fields().config(), flow.mesh().boundaries, dimensions()))
    options.free_stream = stream->value;
  if (lacks_gradients(flow)) start_lasting_mpi();
  supply_gradients(flow);
  return dimensions() == 3 ? surface_columns(flow, options) : profile_columns(flow, options);
}

Triangulation Flow::triangulate(const std::vector<std::string>& fields, std::optional<Plane> plane,
                                std::optional<int> divisions) const {
  const StoredFlow& flow = parts_->flow;
  if (plane && (plane->axis < 0 || plane->axis > 2 || !std::isfinite(plane->at)))
    throw bad_input("a plane needs an axis from 0 to 2, and a finite coordinate");
  const Box bounds = bounds_of(flow);
  const Slice slice = choose_slice(
      flow, bounds, plane ? std::optional(Slice{plane->axis, plane->at}) : std::nullopt);
  auto [points, corners] =
      squall::triangulate(flow, clear_of_faces(slice, bounds), checked_divisions(flow, divisions));
  if (corners.empty())
    throw bad_input("the plane {} = {} misses the elements of {}", axis_names[slice.axis], slice.at,
                    flow.file());
  return {std::move(corners),
          values_at(flow, points, flow.fields().quantities(fields), Interpolated::primitive)};
}

std::map<std::string, std::map<std::string, std::string>> Flow::stats() const {
  return parts_->stats;
}

}  // namespace squall
