#include "settings/settings.hpp"

#include "base/text.hpp"
#include "config/expression.hpp"
#include "settings/quadrature_settings.hpp"
#include "settings/setting_names.hpp"
#include "settings/shock_settings.hpp"
#include "settings/source_settings.hpp"

namespace squall {
namespace {

AntiAliasing read_anti_aliasing(const Section& solver) {
  AntiAliasing chosen;
  for (const std::string& word : split(solver.text("anti-alias", "none"), ',')) {
    chosen.flux |= word == "flux";
    chosen.surface_flux |= word == "surf-flux";
    if (word != "flux" && word != "surf-flux" && word != "none" && !word.empty()) {
      throw solver.error(
          "anti-alias",
          fmt::format(
              "unknown value '{}'; give flux, surf-flux, both with a comma between, or none",
              excerpt(word)));
    }
  }
  return chosen;
}

std::optional<ModalFilterSettings> read_modal_filter(const Section& section) {
  constexpr int max_count = std::numeric_limits<int>::max();
  if (!section.has("nsteps")) return std::nullopt;
  const int interval = section.integer("nsteps", 0, max_count);
  section.mark_used({"alpha", "order", "cutoff"});
  if (interval == 0) return std::nullopt;
  return {{interval, section.non_negative("alpha"), section.count("order"),
           section.integer("cutoff", 0, max_count)}};
}

void check_steady_settings(Config& config, const Settings& settings) {
  if (settings.precision == Precision::single) {
    refuse_with_newton(settings, config.section("backend"), "precision",
                       "single precision is too coarse for the differences of the residual");
  }
  if (settings.physics.entropy_filter) {
    refuse_with_newton(settings, config.section("solver"), "shock-capturing",
                       "the entropy filter has no derivative, though artificial-viscosity has");
  }
  if (settings.modal_filter) {
    refuse_with_newton(settings, config.section("soln-filter"), "nsteps",
                       "the modal filter is no part of the steady equations");
  }
}

}  // namespace

void refuse_with_newton(const Settings& settings, const Section& section, const std::string& key,
                        std::string_view problem) {
  if (!settings.time.is_implicit()) return;
  throw section.error(key, fmt::format("controller = steady cannot solve this case, because {}; "
                                       "use controller = local-cfl",
                                       problem));
}

double read_gamma(Config& config) {
  const Section constants = config.section("constants");
  const double gamma = evaluate_constant(constants, "gamma");
  if (gamma <= 1)
    throw constants.error("gamma", fmt::format("must be greater than 1, not {}", gamma));
  return gamma;
}

Settings read_settings(Config& config, std::optional<double> restart_time) {
  Settings settings;
  const Section solver = config.section("solver");
  // The system comes first, for another one has other keys.
  if (solver.has("system")) is_viscous(solver);
  check_setting_names(config);
  settings.physics.gamma = read_gamma(config);
  if (const auto viscosity = read_viscosity(config, settings.physics.gamma))
    settings.physics.viscous = {*viscosity, read_ldg(config.section("solver-interfaces"))};
  settings.order = solver.integer("order", 0, max_order);

  const Section backend = config.section("backend");
  settings.precision = backend.choice("precision", precisions, "double");
  settings.kernels = backend.choice("kernels", kernel_choices, "auto");
  settings.periodic_halo = backend.boolean("periodic-halo", "false");
  const double epsilon = settings.round_off();

  settings.anti_aliasing = read_anti_aliasing(solver);
  read_shock_capturing(config, settings);
  settings.modal_filter = read_modal_filter(config.section("soln-filter"));
  settings.time = read_time_settings(config.section("solver-time-integrator"), epsilon,
                                     settings.physics.entropy_filter.has_value(), restart_time);
  settings.physics.riemann = read_riemann(config.section("solver-interfaces"), settings, epsilon);
  check_steady_settings(config, settings);
  return settings;
}

void complete_settings(Config& config, int dimensions, Settings& settings) {
  settings.dimensions = dimensions;
  if (dimensions == 3) {
    refuse_with_newton(settings, config.section("solver-time-integrator"), "controller",
                       "the mesh is 3D");
  }
  settings.flux_points =
      read_flux_points(face_section(config, dimensions), dimensions, settings.order);
  read_sources(config, settings);
}

}  // namespace squall
