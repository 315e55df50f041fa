#include "settings/source_settings.hpp"

#include <numbers>

#include "config/expression.hpp"
#include "config/literal.hpp"
#include "element/matrix.hpp"
#include "kernels/field.hpp"

namespace squall {
namespace {

const std::string source_name = "solver-plugin-source";
const std::string old_source_name = "solver-source-terms";
const std::string turbulence_name = "solver-plugin-turbulence";

Program read_source(const Section& section, const Settings& settings) {
  const Variables names = conserved_names(settings.dimensions);
  std::vector<Formula> formulas;
  formulas.reserve(names.size());
  for (const std::string& key : names)
    formulas.push_back(section.name() == source_name || section.has(key) ? Formula(key)
                                                                         : Formula(0.0));
  Program program =
      parse_expressions(section, formulas, with_coordinates(settings.dimensions, names));
  if (program.reads_input(FieldArguments::time_input))
    refuse_with_newton(settings, section, "", "a source depends on the time t");
  return program;
}

// Fits a polynomial by least squares to as many samples as PyFR does.
Bell fit_bell(double low, double high, const std::function<double(double)>& function) {
  constexpr int samples = 500;
  Bell bell{(low + high) / 2, (high - low) / 2, {}};
  const auto scaled = [](int sample) { return 2.0 * sample / (samples - 1) - 1; };
  const Matrix powers(Bell::degree + 1, samples,
                      [&](int k, int i) { return std::pow(scaled(i), Bell::degree - k); });
  const Matrix values(samples, 1, [&](int i, int /*column*/) {
    return function(bell.middle + bell.half_width * scaled(i));
  });
  std::ranges::copy(((powers * powers.transposed()).inverse() * (powers * values)).values(),
                    bell.coefficients);
  return bell;
}

int count_lanes(const Section& section, double area, double length) {
  constexpr double max_lanes = 1e5;
  const double lanes = area / (4 * length * length);
  if (lanes >= 1 && lanes <= max_lanes) return static_cast<int>(lanes);
  throw section.error("turbulence-length-scale",
                      fmt::format("gives {:.3g} eddies across y-dim and z-dim, and there must be "
                                  "from 1 to {:.0f}; an eddy is twice as wide as this length",
                                  lanes, max_lanes));
}

Turbulence read_turbulence(const Section& section, const Settings& settings) {
  if (settings.dimensions != 3 || !settings.physics.is_navier_stokes())
    throw section.error("", "needs a 3D mesh and system = navier-stokes");
  if (settings.time.is_steady())
    throw section.error("", "makes the flow unsteady; use a controller that is accurate in time");
  const double length = section.positive_real("turbulence-length-scale");
  const double sigma = section.positive_real("sigma");
  const double speed = section.positive_real("avg-u");
  const double mach = section.non_negative("avg-mach");
  const double height = section.positive_real("y-dim");
  const double width = section.positive_real("z-dim");
  const double scale = std::pow(2 * std::numbers::inv_sqrtpi / (sigma * std::erf(1 / sigma)), 1.5);
  const auto point = [&](const std::string& key) {
    return section.parse(key, [](const std::string& text) { return parse_point(text, 3); });
  };
  const Point axis = point("rot-axis");
  const double degrees = section.real("rot-angle");
  if (squall::length(axis) == 0 && degrees != 0)
    throw section.error("rot-axis", "has no direction");
  const double square = length * length;
  return {
      {.lanes = count_lanes(section, height * width, length),
       .length = length,
       .speed = speed,
       .height = height,
       .width = width,
       .start = settings.time.start,
       .end = settings.time.end,
       .amplitude = 0.01 * section.non_negative("turbulence-intensity") * speed * scale,
       .compressibility =
           section.positive_real("avg-rho") * (settings.physics.gamma - 1) * mach * mach / speed,
       .profile = fit_bell(0, 3 * square,
                           [&](double r2) { return std::exp(-r2 / (2 * sigma * sigma * square)); }),
       .window =
           fit_bell(-length, length,
                    [&](double x) { return std::exp(-std::numbers::pi * x * x / (2 * square)); })},
      point("centre"),
      degrees == 0 ? Point() : Point((1 / squall::length(axis)) * axis),
      degrees};
}

}  // namespace

bool is_source_section(const std::string& name) {
  return name == source_name || name == old_source_name;
}

std::optional<Program> read_source_terms(Config& config, const Settings& settings) {
  for (const std::string& name : {source_name, old_source_name}) {
    if (config.has_section(name)) return read_source(config.section(name), settings);
  }
  return std::nullopt;
}

void read_sources(Config& config, Settings& settings) {
  for (const std::string& plugin : config.sections_starting("solver-plugin-")) {
    if (plugin == source_name || plugin == turbulence_name) continue;
    throw config.section(plugin).error("",
                                       "Squall does not support this plugin; remove the section");
  }
  if (config.has_section(source_name) && config.has_section(old_source_name)) {
    throw config.section(old_source_name)
        .error("", fmt::format("is the older name of [{}]; remove one", source_name));
  }
  settings.physics.source = read_source_terms(config, settings);
  if (config.has_section(turbulence_name))
    settings.physics.turbulence = read_turbulence(config.section(turbulence_name), settings);
}

}  // namespace squall
