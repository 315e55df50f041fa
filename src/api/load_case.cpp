#include "api/load_case.hpp"

#include "base/text.hpp"
#include "device/profile_range.hpp"
#include "plugins/plugins.hpp"

namespace squall {
namespace {

// Meshes in other units, or of another body, would give a start that means nothing.
void require_overlap(const Simulation& simulation, const CaseFiles& files) {
  const Index points =
      simulation.discretisation().degrees_of_freedom() / simulation.discretisation().variables();
  const Index outside = simulation.job().world().sum(simulation.restart().value().points_outside());
  if (2 * outside <= points) return;
  throw SharedError(bad_input(
      "{} of the {} solution points of {} lie outside {}; give two meshes of the same domain, in "
      "the same units",
      with_commas(outside), with_commas(points), files.mesh.string(), files.from_mesh.string()));
}

}  // namespace

Config load_config(const CaseFiles& files) {
  if (files.config_text) {
    if (!files.config.empty()) throw bad_input("give the settings as a file or as text, not both");
    return {*files.config_text, "the settings", IniOrigin::typed, files.settings};
  }
  if (!files.config.empty()) return Config::load(files.config, files.settings);
  // A solution's own settings are data from elsewhere, which must not mix with the user's.
  if (!files.settings.empty()) throw bad_input("--set overrides an .ini file; name that file too");
  return files.solution.empty() ? Config::load(files.config) : PyfrsReader(files.solution).config();
}

Config load_optional_config(const CaseFiles& files) {
  return files.config.empty() && files.settings.empty() ? Config("", "") : load_config(files);
}

OutputRules output_rules(const CaseFiles& files) {
  return {.inputs = {files.mesh, files.config, files.solution, files.from_mesh},
          .overwrite = files.overwrite,
          .named_by = files.config.empty() && !files.config_text ? files.solution : ""};
}

MeshRequest mesh_request(const CaseFiles& files, const Config& config, int order) {
  return {files.mesh,
          {.conditions = boundaries_with_conditions(config),
           .checks_periodic_names = !config.is_stored()},
          element_costs(order),
          files.partitioning};
}

std::unique_ptr<Simulation> load_case(const Job& job, Config& config, const CaseFiles& files,
                                      Stopwatch since_launch) {
  const ProfileRange range("set-up");
  Settings settings;
  std::optional<Restart> restart;
  job.world().collective_try([&] {
    if (files.solution.empty() && !files.from_mesh.empty())
      throw bad_input("from_mesh needs the solution on that mesh");
    if (!files.solution.empty()) restart.emplace(files.solution, files.force, files.from_mesh);
    settings = read_settings(config, restart ? std::optional(restart->time()) : std::nullopt);
    check_plugin_sections(config);
  });
  DistributedMesh mesh = distribute_mesh(job.world(), mesh_request(files, config, settings.order));
  auto simulation = std::make_unique<Simulation>(job, config, std::move(settings), std::move(mesh),
                                                 std::move(restart), since_launch);
  if (!files.from_mesh.empty()) require_overlap(*simulation, files);
  return simulation;
}

}  // namespace squall
