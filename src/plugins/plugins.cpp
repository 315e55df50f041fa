#include "plugins/plugins.hpp"

#include "base/text.hpp"

namespace squall {
namespace {

using Maker = std::unique_ptr<Observer> (*)(const Section&, const Simulation&);

const Choices<Maker> plugins{{{"writer", make_writer}, {"nancheck", make_nancheck}},
                             {"ascent", "dtstats", "fluidforce", "fwh", "integrate", "pseudostats",
                              "residual", "sampler", "tavg"}};

const std::string prefix = "soln-plugin-";

Maker find_plugin(const Section& section) {
  const std::string name = section.name().substr(prefix.size());
  const std::string kind = name.substr(0, name.find('-'));
  std::vector<std::string> known = plugins.not_built;
  for (const auto& [built, make] : plugins.built) {
    if (built == kind) return make;
    known.push_back(built);
  }
  if (std::find(known.begin(), known.end(), kind) != known.end()) {
    throw section.error(
        "", fmt::format("Squall does not support the {} plugin; remove the section", kind));
  }
  throw section.error(
      "", fmt::format("there is no plugin called '{}'{}", excerpt(kind), suggestion(kind, known)));
}

}  // namespace

void require_known_plugins(Config& config) {
  for (const std::string& name : config.sections_starting(prefix))
    find_plugin(config.section(name));
}

Observers make_plugins(Config& config, const Simulation& simulation) {
  Observers observers;
  for (const std::string& name : config.sections_starting(prefix)) {
    const Section section = config.section(name);
    observers.push_back({name.substr(prefix.size()), find_plugin(section)(section, simulation)});
  }
  return observers;
}

}  // namespace squall
