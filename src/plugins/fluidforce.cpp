// [soln-plugin-fluidforce-<boundary>]: the forces on a boundary.
#include "base/text.hpp"
#include "plugins/plugins.hpp"
#include "plugins/support/force_meter.hpp"
#include "plugins/support/series.hpp"

namespace squall {
namespace {

class FluidForce final : public Series {
 public:
  // Boundaries are short, so their rows are taken to be small.
  FluidForce(const Section& section, SimulationView& simulation)
      : Series(section, simulation, 0), meter_(section, simulation, capacity()) {
    open_table(section, simulation, {meter_.columns()}, true);
    if (meter_.coefficient_count() == 0 || !simulation.settings().time.is_steady()) return;
    const ForceMeter& gauge = gauge_.emplace(section, simulation, 1);
    simulation.add_gauge([&gauge, &simulation, name = plugin_suffix(section)] {
      gauge.record(simulation.flow(), {});
      return ForceCoefficients{name,
                               gauge.last_columns(gauge.collect(1), gauge.coefficient_count())};
    });
  }

  void find_ambient_load(const Section& section, const Communicator& world) {
    meter_.find_ambient_load(section, world);
    if (gauge_) gauge_->find_ambient_load(section, world);
  }

 private:
  void record(SimulationView& simulation, const Moment& moment) override {
    meter_.record(simulation.flow(), moment);
  }

  std::vector<double> collect(int rows) override {
    std::vector<double> values = meter_.collect(rows);
    coefficients_ = meter_.last_columns(values, meter_.coefficient_count());
    return values;
  }

  std::vector<IniEntry> figures(const SimulationView& simulation) const override {
    std::vector<IniEntry> entries;
    if (!is_up_to_date(simulation)) return entries;
    for (const auto& [name, value] : coefficients_) entries.push_back({name, format_real(value)});
    return entries;
  }

  ForceMeter meter_;
  std::optional<ForceMeter> gauge_;          // A steady run reads this between the rows.
  std::vector<Named<double>> coefficients_;  // These are the values of the last row.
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
