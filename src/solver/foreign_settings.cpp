#include "solver/foreign_settings.hpp"

#include <fmt/ranges.h>

#include "base/log.hpp"
#include "base/text.hpp"

namespace squall {
namespace {

// By the beginning of the section's name. No keys stand for all of them.
using KeyTable = std::vector<Named<std::vector<std::string>>>;

const KeyTable foreign_keys{{"backend-openmp", {}},
                            {"backend-hip", {}},
                            {"backend-opencl", {}},
                            {"backend-metal", {}},
                            {"backend-mic", {}},
                            {"soln-output", {}},
                            {"backend",
                             {"memory-model", "autotune-ifac", "collect-wait-times",
                              "collect-wait-times-len", "rank-allocator"}},
                            {"backend-cuda",
                             {"cflags", "cublas-nkerns", "gimmik-nkerns", "gimmik-nbench",
                              "gimmik-max-nnz", "block-1d", "block-2d"}},
                            {"solver-entropy-filter", {"ill-tol", "e-func"}},
                            {"solver-elements-", {"vcjh-eta"}}};

const std::vector<std::string> rules_by_shape{"quad-deg-quad", "quad-deg-tri", "quad-pts-quad",
                                              "quad-pts-tri"};

// One file often serves several meshes, systems and Riemann solvers.
const KeyTable spare_keys{
    {"constants", {}},
    {"soln-ics", rules_by_shape},
    {"soln-plugin-integrate", rules_by_shape},
    {"solver-artificial-viscosity", {}},
    {"solver-elements-", {"soln-pts", "quad-deg", "quad-pts", "quad-npts"}},
    {"solver-interfaces-", {"flux-pts", "quad-deg", "quad-pts", "quad-npts"}}};

std::vector<std::string> take_unread(Config& config, const KeyTable& table) {
  std::vector<std::string> found;
  for (const auto& [prefix, keys] : table) {
    for (const std::string& name : config.sections_starting(prefix)) {
      const Section section = config.section(name);
      const bool has_any = std::any_of(keys.begin(), keys.end(),
                                       [&](const auto& key) { return section.as_written(key); });
      if (!keys.empty() && !has_any) continue;
      const std::vector<std::string> unread =
          section.take_unread(keys.empty() ? section.keys() : keys);
      if (unread.empty()) continue;
      found.push_back(keys.empty() ? fmt::format("[{}]", excerpt(name))
                                   : fmt::format("[{}] {}", excerpt(name), fmt::join(unread, " ")));
    }
  }
  return found;
}

}  // namespace

void report_unused_settings(Config& config) {
  constexpr std::size_t most_named = 20;
  take_unread(config, spare_keys);
  config.section("solver").pass_over({"viscosity-correction"});
  config.section("solver-interfaces").pass_over({"ldg-beta", "ldg-tau", "p-min"});
  std::vector<std::string> foreign = take_unread(config, foreign_keys);
  if (foreign.size() > most_named) {
    foreign.resize(most_named);
    foreign.emplace_back("and more");
  }
  if (!foreign.empty()) {
    log::info(fmt::format(
        "note: {}: passed over, as they are for PyFR's own back ends or its older releases: {}",
        config.file(), fmt::join(foreign, ", ")));
  }
  for (const std::string& line : config.unused()) log::warning(line);
}

}  // namespace squall
