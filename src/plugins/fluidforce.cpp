// [soln-plugin-fluidforce-<boundary>]: the forces on a boundary.
#include "analysis/surface_integrals.hpp"
#include "base/text.hpp"
#include "config/expression.hpp"
#include "config/literal.hpp"
#include "plugins/plugins.hpp"
#include "plugins/support/series.hpp"
#include "settings/free_stream.hpp"

namespace squall {
namespace {

// The force coefficients refer to this free stream and length.
struct Reference {
  Point direction;
  Point lift;    // This is at right angles to the stream and to the span, which is along z.
  double force;  // rho |v|^2 area/2
  double length;
  std::optional<double> pressure;
};

std::optional<Reference> read_reference(const Section& section, const SimulationView& simulation) {
  if (section.keys("ref-").empty()) return std::nullopt;
  const MeshPart& mesh = simulation.mesh().part;
  const bool is_solid = mesh.dimensions() == 3;
  const double density = evaluate_positive(section, "ref-rho");
  const Point velocity{evaluate_constant(section, "ref-u"), evaluate_constant(section, "ref-v"),
                       is_solid && section.has("ref-w") ? evaluate_constant(section, "ref-w") : 0};
  const double size = evaluate_positive(section, "ref-length");
  if (!is_solid && section.has("ref-area"))
    section.refuse("ref-area", {}, "in 2D, ref-length is the area of a unit span");
  const Point upwards = cross(unit_vector(2), velocity);
  if (length(upwards) == 0) throw section.error("ref-u", "and ref-v may not both be 0");
  return {{(1 / length(velocity)) * velocity, (1 / length(upwards)) * upwards,
           dynamic_pressure(density, velocity) *
               (is_solid ? evaluate_positive(section, "ref-area") : size),
           size,
           section.has("ref-p")
               ? evaluate_constant(section, "ref-p")
               : find_ambient_pressure(simulation.config(), mesh.boundaries, mesh.dimensions())}};
}

// A `boundary` key leaves the suffix free, so that one boundary can have several instances.
int read_boundary(const Section& section, const MeshPart& mesh) {
  const std::string suffix = plugin_suffix(section);
  if (suffix.empty())
    throw section.error("", "needs a boundary's name, as in [soln-plugin-fluidforce-wall]");
  return find_boundary(mesh, section.has("boundary") ? section.text("boundary") : suffix, section,
                       section.has("boundary") ? "boundary" : "");
}

Surface read_surface(const Section& section, const SimulationView& simulation) {
  const auto parse = [&](const std::string& text) {
    return parse_point(text, simulation.settings().dimensions);
  };
  return {simulation.job().device(), simulation.discretisation(),
          read_boundary(section, simulation.mesh().part),
          read_surface_rule(section, simulation.settings()),
          section.has("morigin") ? section.parse("morigin", parse) : Point()};
}

class FluidForce final : public Series {
 public:
  // Boundaries are short, so their rows are taken to be small.
  FluidForce(const Section& section, SimulationView& simulation)
      : Series(section, simulation, 0),
        dimensions_(simulation.settings().dimensions),
        has_moment_(section.has("morigin")),
        is_viscous_(simulation.settings().physics.is_navier_stokes()),
        reference_(read_reference(section, simulation)),
        integrals_(make_integrals(section, simulation, capacity())) {
    std::vector<std::string> columns;
    add_load_columns(columns, "p");
    if (is_viscous_) simulation.flow().reserve_gradient();
    if (is_viscous_) add_load_columns(columns, "v");
    if (reference_) columns.insert(columns.end(), {"cl", "cd"});
    if (reference_ && has_moment_) columns.emplace_back("cm");
    open_table(section, simulation, {columns}, true);

    if (!reference_ || !simulation.settings().time.is_steady()) return;
    gauge_.emplace(make_integrals(section, simulation, 1));
    simulation.add_gauge([this, &simulation, name = plugin_suffix(section)] {
      integrate(*gauge_, simulation.flow(), {});
      return ForceCoefficients{name, coefficients_of(gauge_->collect(1).data())};
    });
  }

  // Finds the load of the ambient pressure alone, which the coefficients leave out. Collective.
  void find_ambient_load(const Section& section, const Communicator& world) {
    if (!reference_) return;
    const std::optional<Load> unit = integrals_.unit_load(world);
    if (!unit) return;
    if (!reference_->pressure) {
      throw SharedError(
          section.error("",
                        "needs ref-p, the free stream's pressure: its boundary is open, and the "
                        "case has no single far field to take it from"));
    }
    ambient_ = {*reference_->pressure * unit->force, *reference_->pressure * unit->moment};
  }

 private:
  void add_load_columns(std::vector<std::string>& columns, const std::string& kind) const {
    for (int axis = 0; axis < dimensions_; ++axis) columns.push_back(kind + axis_names[axis]);
    for (int axis = dimensions_ == 3 ? 0 : 2; axis < 3 && has_moment_; ++axis)
      columns.push_back('m' + kind + axis_names[axis]);
  }

  SurfaceIntegrals make_integrals(const Section& section, const SimulationView& simulation,
                                  int rows) const {
    const Physics& physics = simulation.settings().physics;
    return {simulation.job(), read_surface(section, simulation), physics.gamma,
            is_viscous_ ? std::optional(physics.viscous.value().viscosity) : std::nullopt, rows};
  }

  void integrate(const SurfaceIntegrals& integrals, const FlowView& flow,
                 const Moment& moment) const {
    integrals.record(flow.solution(), moment);
    if (is_viscous_) integrals.record_friction(flow.solution(), flow.gradient(), moment);
  }

  void record(SimulationView& simulation, const Moment& moment) override {
    integrate(integrals_, simulation.flow(), moment);
  }

  std::vector<double> collect(int rows) override {
    const std::vector<double> sums = integrals_.collect(rows);
    std::vector<double> values;
    for (std::size_t first = 0; first < sums.size(); first += integrals_.terms()) {
      for (const double* load : loads(&sums[first]))
        values.insert(values.end(), load,
                      load + (has_moment_ ? load_terms(dimensions_) : dimensions_));
      coefficients_ = coefficients_of(&sums[first]);
      for (const Named<double>& coefficient : coefficients_) values.push_back(coefficient.value);
    }
    return values;
  }

  // A row has the load of the pressure and perhaps that of friction.
  std::vector<const double*> loads(const double* row) const {
    if (is_viscous_) return {row, row + load_terms(dimensions_)};
    return {row};
  }

  std::vector<Named<double>> coefficients_of(const double* row) const {
    if (!reference_) return {};
    Point force = -ambient_.force;
    double moment = -ambient_.moment.z;
    for (const double* terms : loads(row)) {
      const Load load = Load::of(terms, dimensions_);
      force = force + load.force;
      moment += load.moment.z;
    }
    std::vector<Named<double>> coefficients{
        {"cl", dot(reference_->lift, force) / reference_->force},
        {"cd", dot(reference_->direction, force) / reference_->force}};
    // The moment coefficient is positive nose up.
    if (has_moment_)
      coefficients.push_back({"cm", -moment / (reference_->force * reference_->length)});
    return coefficients;
  }

  std::vector<IniEntry> figures(const SimulationView& simulation) const override {
    std::vector<IniEntry> entries;
    if (!is_up_to_date(simulation)) return entries;
    for (const auto& [name, value] : coefficients_) entries.push_back({name, format_real(value)});
    return entries;
  }

  int dimensions_;
  bool has_moment_;
  bool is_viscous_;
  std::optional<Reference> reference_;
  std::vector<Named<double>> coefficients_;  // These are the values of the last row.
  SurfaceIntegrals integrals_;
  std::optional<SurfaceIntegrals> gauge_;  // A steady run reads this between the rows.
  Load ambient_;
};

}  // namespace

std::unique_ptr<Observer> make_fluidforce(const Section& section, SimulationView& simulation) {
  const Communicator& world = simulation.job().world();
  std::unique_ptr<FluidForce> plugin;
  world.collective_try([&] { plugin = std::make_unique<FluidForce>(section, simulation); });
  plugin->find_ambient_load(section, world);
  return plugin;
}

}  // namespace squall
