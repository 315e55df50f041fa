// squall sample
#include <fmt/ranges.h>

#include "api/command.hpp"
#include "base/log.hpp"
#include "base/ranges.hpp"
#include "base/text.hpp"
#include "commands/view_commands.hpp"
#include "io/mesh_input.hpp"
#include "io/point_list.hpp"

namespace squall {
namespace {

std::vector<Point> points_along(const std::vector<double>& ends, int count, int dimensions) {
  if (std::ssize(ends) != 2 * Index{dimensions})
    throw bad_input("--line needs {} numbers in {} dimensions: one end, and then the other",
                    2 * dimensions, dimensions);
  std::vector<Point> points(count);
  for (int i = 0; i < count; ++i) {
    points[i] = make_vec<3>([&](int axis) {
      return axis < dimensions ? std::lerp(ends[axis], ends[dimensions + axis], i / (count - 1.0))
                               : 0;
    });
  }
  return points;
}

std::vector<Point> read_points(const std::filesystem::path& mesh, const SampleOptions& options,
                               int dimensions) {
  if (!options.points.empty())
    return read_point_list(options.points, dimensions, options.skipped_lines);
  if (!options.line.empty()) return points_along(options.line, options.line_points, dimensions);
  const std::vector<std::string> names =
      is_pyfrm(mesh) ? PyfrmReader(mesh).point_set_names() : std::vector<std::string>();
  if (contains(names, options.point_set)) return PyfrmReader(mesh).point_set(options.point_set);
  throw bad_input("{} has no set of points called '{}'; it has {}", mesh.string(),
                  excerpt(options.point_set), listed(names));
}

std::vector<FlowQuantity> sampled_quantities(const StoredFlow& flow, const SampleOptions& options) {
  const FlowFields& fields = flow.fields();
  if (!options.fields.empty()) return fields.quantities(options.fields);
  return fields.quantities(options.is_conserved ? fields.stored() : fields.default_names());
}

}  // namespace

// A line may well cross a body, but a listed point that is outside the flow is a mistake.
ExitCode sample(const ViewFiles& files, const SampleOptions& options) {
  log::keep_output_for_results();
  return run_alone([&] {
    const PyfrsReader solution(files.solutions.front());
    const Mesh mesh = mesh_of(files.mesh, solution);
    const StoredFlow flow(mesh, solution, files.force);
    const int dimensions = flow.dimensions();
    const std::vector<FlowQuantity> quantities = sampled_quantities(flow, options);
    const std::vector<Point> positions = read_points(files.mesh, options, dimensions);
    const std::vector<FlowPoint> points = locate_in_flow(flow, part_of(flow), positions);
    const Index outside = std::ranges::count(points, -1, &FlowPoint::row);
    if (options.line.empty() || outside == std::ssize(points))
      require_inside(flow, points, positions);
    if (outside > 0)
      log::warning(
          fmt::format("the table leaves out {} outside the flow", counted(outside, "point")));

    const std::vector<double> values = values_at(flow, points, quantities, Interpolated::conserved);
    ReportTable table;
    for (int axis = 0; axis < dimensions; ++axis)
      table.columns.push_back({std::string() + axis_names[axis]});
    for (const FlowQuantity& quantity : quantities) table.columns.push_back({quantity.name});
    for (Index i = 0; i < std::ssize(points); ++i) {
      if (points[i].row < 0) continue;
      std::vector<Cell>& row = table.rows.emplace_back();
      for (int axis = 0; axis < dimensions; ++axis) row.emplace_back(positions[i][axis]);
      const auto first = values.begin() + i * std::ssize(quantities);
      row.insert(row.end(), first, first + std::ssize(quantities));
    }
    const std::string csv = as_csv(table);
    log::result(options.separator == ","
                    ? csv
                    : fmt::to_string(fmt::join(split(csv, ','), options.separator)));
  });
}

}  // namespace squall
