// squall export boundary
#include "api/command.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "commands/view_commands.hpp"
#include "os/pending_file.hpp"
#include "post/chosen_boundaries.hpp"
#include "post/corrected_gradient.hpp"
#include "settings/free_stream.hpp"

namespace squall {
namespace {

void choose_free_stream(ProfileOptions& options, const Config& config, const Mesh& mesh) {
  const auto found = find_free_stream(config, mesh.boundaries, 2);
  if (!found) {
    return log::warning(
        "the case has no single uniform, moving free stream, so there is no column cp; give one "
        "with --free-stream RHO U V P");
  }
  const auto& [rho, velocity, p] = options.free_stream.emplace(found->value);
  log::info(
      fmt::format("The free stream is that of [{}]: rho = {:g}, u = {:g}, v = {:g}, p = {:g}.",
                  excerpt(found->name), rho, velocity.x, velocity.y, p));
}

ReportTable profile_of(StoredFlow& flow, Config& config, const ViewFiles& files,
                       ProfileOptions options) {
  if (!options.free_stream) choose_free_stream(options, config, flow.mesh());
  supply_gradients(flow, files.solutions.front(), files.force);
  return wall_profile(flow, config, options);
}

VtkGrid surface_of(const StoredFlow& flow, Config& config, const ProfileOptions& options) {
  return boundary_grid(flow, chosen_boundaries(flow, config, options.boundaries),
                       {{}, options.divisions, options.is_subdivided, {}});
}

}  // namespace

ExitCode export_boundary(const ViewFiles& files, const ProfileOptions& options) {
  return run_alone([&] {
    const PyfrsReader solution(files.solutions.front());
    const bool is_solid = solution.dimensions() == 3;
    require_extension(files.output, {is_solid ? ".vtu" : ".csv"});
    if (is_solid && options.free_stream)
      throw bad_input("--free-stream is for two dimensions; the faces of hexahedra get no cp");
    Outputs outputs(output_rules(files));
    outputs.claim(files.output, is_solid ? FileKind::vtk : FileKind::wall_profile);
    outputs.open();
    const Mesh mesh = mesh_of(files.mesh, solution);
    Config config = solution.config();
    StoredFlow flow(mesh, solution, files.force);
    if (is_solid) return write_vtk(files.output, surface_of(flow, config, options));
    write_lines(outputs.destination(files.output),
                as_csv(profile_of(flow, config, files, options)));
  });
}

}  // namespace squall
