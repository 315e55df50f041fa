#include "settings/boundary_settings.hpp"

#include <map>
#include <numbers>

#include "base/ranges.hpp"
#include "base/text.hpp"
#include "settings/quadrature_settings.hpp"

namespace squall {
namespace {

using Reader = BoundaryCondition (*)(const Section&, const Settings&);

template <BoundaryType Type>
BoundaryCondition read_nothing(const Section& /*section*/, const Settings& /*settings*/) {
  return {Type};
}

template <BoundaryType Type>
BoundaryCondition read_flow(const Section& section, const Settings& settings) {
  return {Type, FlowExpressions(section, settings.dimensions)};
}

BoundaryCondition read_mass_flow(const Section& section, const Settings& settings) {
  return {BoundaryType::characteristic, FlowExpressions(section, settings.dimensions),
          MassFlowSettings(section, settings)};
}

FlowExpressions flow_of(const Section& section, const Formula& density,
                        std::vector<Formula> velocity, const Formula& pressure) {
  velocity.insert(velocity.begin(), density);
  velocity.push_back(pressure);
  return {section, velocity};
}

// Each component defaults to 0.
std::vector<Formula> optional_velocity(const Section& section, const Settings& settings) {
  const Variables keys = velocity_names(settings.dimensions);
  for (const std::string& key : keys) section.text(key, "0");
  return as_formulas(keys);
}

BoundaryCondition read_subsonic_inflow(const Section& section, const Settings& settings) {
  return {BoundaryType::subsonic_inflow,
          flow_of(section, "rho", optional_velocity(section, settings), 1.0)};
}

BoundaryCondition read_subsonic_outflow(const Section& section, const Settings& settings) {
  return {BoundaryType::subsonic_outflow,
          flow_of(section, 1.0, std::vector<Formula>(settings.dimensions, 0.0), "p")};
}

BoundaryCondition read_total_inflow(const Section& section, const Settings& settings) {
  const double pressure = evaluate_positive(section, "pt");
  const double density = settings.physics.gamma / (settings.physics.gamma - 1) * pressure /
                         evaluate_positive(section, "cpTt");
  const auto angle = [&](const char* key) {
    return evaluate_constant(section, key) * std::numbers::pi / 180;
  };
  const double theta = angle("theta");
  const double in_plane = settings.dimensions == 3 ? std::sin(angle("phi")) : 1;
  std::vector<Formula> direction{in_plane * std::cos(theta), in_plane * std::sin(theta)};
  if (settings.dimensions == 3) direction.emplace_back(std::cos(angle("phi")));
  return {BoundaryType::total_inflow, flow_of(section, density, direction, pressure)};
}

void require_viscosity(const Section& section, const Settings& settings) {
  if (settings.physics.is_navier_stokes()) return;
  throw section.error(
      "type",
      fmt::format(
          "{} needs system = navier-stokes; the wall of the Euler equations is slp-adia-wall",
          section.text("type")));
}

BoundaryCondition read_adiabatic_wall(const Section& section, const Settings& settings) {
  require_viscosity(section, settings);
  for (const std::string& key : section.keys()) {
    if (contains(velocity_names(settings.dimensions), key))
      section.refuse(key, "0", "an adiabatic wall cannot move, but no-slp-isot-wall can");
  }
  return {BoundaryType::adiabatic_wall};
}

BoundaryCondition read_isothermal_wall(const Section& section, const Settings& settings) {
  require_viscosity(section, settings);
  const std::vector<Formula> velocity = optional_velocity(section, settings);
  const double pressure =
      (settings.physics.gamma - 1) / settings.physics.gamma * evaluate_positive(section, "cpTw");
  return {BoundaryType::isothermal_wall, flow_of(section, 1.0, velocity, pressure)};
}

const Choices<Reader> kinds{{{"slp-adia-wall", read_nothing<BoundaryType::slip_wall>},
                             {"no-slp-adia-wall", read_adiabatic_wall},
                             {"no-slp-isot-wall", read_isothermal_wall},
                             {"char-riem-inv", read_flow<BoundaryType::characteristic>},
                             {"char-riem-inv-mass-flow", read_mass_flow},
                             {"sup-in-fa", read_flow<BoundaryType::supersonic_inflow>},
                             {"sup-out-fn", read_nothing<BoundaryType::supersonic_outflow>},
                             {"sub-in-frv", read_subsonic_inflow},
                             {"sub-in-ftpttang", read_total_inflow},
                             {"sub-out-fp", read_subsonic_outflow}},
                            {"char-riem-inv-pressure"}};

void refuse_periodic_condition(const Section& section) {
  for (const auto& [type, reader] : kinds.built) {
    if (section.as_written("type") != type) continue;
    section.reject("",
                   "a group with this name is joined as a periodic side, and takes no condition; "
                   "rename it in the mesh, or remove the section");
  }
}

// Lists, for a message, the sections that may have been meant for a boundary which has none.
std::string stray_sections(const std::map<std::string, std::string>& sections,
                           const MeshPart& mesh) {
  constexpr std::size_t max_named = 10;
  std::vector<std::string> stray;
  for (const auto& [boundary, name] : sections) {
    if (stray.size() < max_named && !contains(mesh.boundaries, boundary))
      stray.push_back('[' + name + ']');
  }
  return stray.empty() ? "" : ", or rename one that matches no boundary: " + listed(stray);
}

}  // namespace

MassFlowSettings::MassFlowSettings(const Section& section, const Settings& settings)
    : section(section),
      law{.pressure = evaluate_constant(section, "p"),
          .target = evaluate_constant(section, "mass-flow-rate"),
          .smoothing = evaluate_constant(section, "alpha"),
          .gain = evaluate_constant(section, "eta"),
          .start = section.real("tstart", "0.0"),
          .interval = section.count("nsteps", "100")},
      rule(read_surface_rule(section, settings)) {
  if (law.smoothing <= 0 || law.smoothing > 1) {
    throw section.error("alpha", "is the weight of each new measurement, above 0 and at most 1");
  }
  if (law.target == 0)
    throw section.error("mass-flow-rate",
                        "may not be 0; a boundary that no mass crosses is a wall");
}

Rule read_surface_rule(const Section& section, const Settings& settings) {
  return read_rule(section, face_domain(settings.dimensions), settings.flux_points.family,
                   2 * settings.order + 2)
      .value();
}

std::vector<BoundaryCondition> read_boundary_conditions(Config& config, const MeshPart& mesh,
                                                        const Settings& settings) {
  // The map goes from a boundary's name, in lower case, to the name of its section.
  std::map<std::string, std::string> sections;
  for (const std::string& name : config.sections_starting(boundary_prefix)) {
    const auto [entry, is_new] =
        sections.emplace(lower_case(name.substr(boundary_prefix.size())), name);
    if (!is_new) {
      throw config.section(name).error(
          "", fmt::format("names the same boundary as [{}]; remove one", excerpt(entry->second)));
    }
    if (entry->first.starts_with("periodic")) refuse_periodic_condition(config.section(name));
  }

  std::vector<BoundaryCondition> conditions;
  for (const std::string& boundary : mesh.boundaries) {
    const auto section = sections.find(boundary);
    if (section == sections.end()) {
      throw bad_input(
          "{}: the boundary '{}' of {} has no condition; add a section [{}{}] with its "
          "type{}",
          config.file(), excerpt(boundary), mesh.file, boundary_prefix, excerpt(boundary),
          stray_sections(sections, mesh));
    }
    const Section keys = config.section(section->second);
    conditions.push_back(keys.choice("type", kinds)(keys, settings));
    if (conditions.back().mass_flow)
      refuse_with_newton(settings, keys, "type",
                         "a mass-flow boundary steers its pressure in time");
    if (conditions.back().given && !conditions.back().given->is_steady())
      refuse_with_newton(settings, keys, "", "this boundary depends on the time t");
  }
  return conditions;
}

std::set<std::string> boundaries_with_conditions(const Config& config) {
  std::set<std::string> names;
  for (const std::string& name : config.sections_starting(boundary_prefix))
    names.insert(lower_case(name.substr(boundary_prefix.size())));
  return names;
}

int find_boundary(const MeshPart& mesh, const std::string& name, const Section& section,
                  const std::string& key) {
  const auto found = std::find(mesh.boundaries.begin(), mesh.boundaries.end(), lower_case(name));
  if (found != mesh.boundaries.end()) return static_cast<int>(found - mesh.boundaries.begin());
  throw section.error(key, fmt::format("{} has no boundary called '{}'; it has {}", mesh.file,
                                       excerpt(name), listed(mesh.boundaries)));
}

}  // namespace squall
