#include "api/load_case.hpp"

#include "device/profile_range.hpp"
#include "plugins/plugins.hpp"

namespace squall {

Config load_config(const CaseFiles& files) {
  if (!files.config.empty()) return Config::load(files.config, files.settings);
  // A solution's own settings are data from elsewhere, which must not mix with the user's.
  if (!files.settings.empty()) throw bad_input("--set overrides an .ini file; name that file too");
  return files.solution.empty() ? Config::load(files.config) : PyfrsReader(files.solution).config();
}

Config load_optional_config(const CaseFiles& files) {
  return files.config.empty() && files.settings.empty() ? Config("", "") : load_config(files);
}

OutputRules output_rules(const CaseFiles& files) {
  return {.inputs = {files.mesh, files.config, files.solution},
          .overwrite = files.overwrite,
          .named_by = files.config.empty() ? files.solution : ""};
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
    if (!files.solution.empty()) restart.emplace(files.solution, files.force);
    settings = read_settings(config, restart ? std::optional(restart->time()) : std::nullopt);
    check_plugin_sections(config);
  });
  DistributedMesh mesh = distribute_mesh(job.world(), mesh_request(files, config, settings.order));
  return std::make_unique<Simulation>(job, config, std::move(settings), std::move(mesh),
                                      std::move(restart), since_launch);
}

}  // namespace squall
