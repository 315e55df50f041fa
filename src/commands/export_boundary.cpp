// squall export boundary
#include "api/command.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "commands/view_commands.hpp"
#include "discretisation/host_solution.hpp"
#include "os/pending_file.hpp"
#include "post/corrected_gradient.hpp"
#include "settings/free_stream.hpp"

namespace squall {
namespace {

std::string free_stream_option(int dimensions) {
  return dimensions == 3 ? "--free-stream RHO,U,V,W,P" : "--free-stream RHO U V P";
}

Primitive<double, 3> given_free_stream(const std::vector<double>& values, int dimensions) {
  if (std::ssize(values) != variables_in(dimensions))
    throw bad_input("the flow is {}D, so give {}", dimensions, free_stream_option(dimensions));
  const Primitive<double, 3> stream = host_primitive(values.data(), dimensions);
  if (dynamic_pressure(stream.density, stream.velocity) <= 0 || stream.pressure < 0)
    throw bad_input(
        "--free-stream: needs a positive density, a velocity, and no negative pressure");
  return stream;
}

std::optional<Primitive<double, 3>> own_free_stream(const StoredFlow& flow) {
  const int dimensions = flow.dimensions();
  const auto found = find_free_stream(flow.fields().config(), flow.mesh().boundaries, dimensions);
  if (!found) {
    log::warning(
        "the case has no single uniform, moving free stream, so there is no cp; give one with " +
        free_stream_option(dimensions));
    return std::nullopt;
  }
  const auto& [rho, velocity, p] = found->value;
  log::info(
      fmt::format("The free stream is that of [{}]: rho = {:g}, u = {:g}, v = {:g}, {}p = {:g}.",
                  excerpt(found->name), rho, velocity.x, velocity.y,
                  dimensions == 3 ? fmt::format("w = {:g}, ", velocity.z) : "", p));
  return found->value;
}

}  // namespace

ExitCode export_boundary(const ViewFiles& files, WallOptions options,
                         const std::vector<double>& free_stream) {
  return run_alone([&] {
    const PyfrsReader solution(files.solutions.front());
    const bool is_solid = solution.dimensions() == 3;
    require_extension(files.output, {is_solid ? ".vtu" : ".csv"});
    if (!free_stream.empty())
      options.free_stream = given_free_stream(free_stream, solution.dimensions());
    Outputs outputs(output_rules(files));
    outputs.claim(files.output, is_solid ? FileKind::vtk : FileKind::wall_profile);
    outputs.open();
    const Mesh mesh = mesh_of(files.mesh, solution);
    StoredFlow flow(mesh, solution, files.force);
    if (free_stream.empty()) options.free_stream = own_free_stream(flow);
    supply_gradients(flow);
    if (is_solid) return write_vtk(files.output, boundary_grid(flow, options));
    write_lines(outputs.destination(files.output), as_csv(wall_profile(flow, options)));
  });
}

}  // namespace squall
