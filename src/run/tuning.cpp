#include "run/tuning.hpp"

#include "base/ranges.hpp"
#include "base/text.hpp"
#include "settings/source_settings.hpp"

namespace squall {

void require_tunable(Config& config, const std::string& constant, const Settings& settings) {
  const Section constants = config.section("constants");
  if (!contains(constants.keys(), constant)) {
    throw constants.error("", fmt::format("there is no constant '{}'{}", excerpt(constant),
                                          suggestion(constant, constants.keys())));
  }
  const auto refusal = [&](std::string_view reason) {
    return constants.error(constant, fmt::format("cannot change during a run, because {}", reason));
  };
  if (config.inserts(constant))
    throw refusal(
        fmt::format("%({0})s inserts it as text; write plain {0} there", excerpt(constant)));
  bool has_effect = false;
  for (const auto& [section, key] : config.users_of(constant)) {
    if (section == "soln-ics") continue;
    const bool is_boundary = section.starts_with(boundary_prefix) &&
                             !config.section(section).as_written("mass-flow-rate");
    if (!is_boundary && !is_source_section(section)) {
      throw refusal(
          fmt::format("it sets [{}] {}, which is fixed; only boundaries and sources follow it",
                      excerpt(section), excerpt(key)));
    }
    if (settings.time.is_steady() && is_source_section(section) && key == "rho")
      throw refusal("a steady run settles at its start whether a source adds mass");
    has_effect = true;
  }
  if (!has_effect) throw refusal("no boundary or source uses it");
  // A number in the place of an expression with variables would need other kernels.
  Config copy = config;
  evaluate_constant(copy.section("constants"), constant);
}

Tuning read_tuning(Config& config, const MeshPart& mesh, const Settings& settings) {
  Tuning tuning{
      {}, read_boundary_conditions(config, mesh, settings), read_source_terms(config, settings)};
  const Section constants = config.section("constants");
  for (const std::string& key : constants.keys())
    tuning.constants[key] = constants.as_written(key).value();
  return tuning;
}

}  // namespace squall
