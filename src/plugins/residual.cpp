// [soln-plugin-residual]: norms of dU/dt.
#include "analysis/field_norms.hpp"

#include "plugins/plugins.hpp"
#include "plugins/support/series.hpp"

namespace squall {
namespace {

class ResidualSeries final : public Series {
 public:
  ResidualSeries(const Section& section, SimulationView& simulation)
      : Series(section, simulation, simulation.discretisation().degrees_of_freedom()),
        norms_(simulation.job(), simulation.mesh().part, simulation.flow().layout(),
               read_norm(section, "2"), capacity()) {
    simulation.flow().reserve_rhs();
    open_table(section, simulation, {conserved_names(simulation.settings().dimensions)}, false);
  }

 private:
  bool starts_at_step_0() const override { return false; }
  void record(SimulationView& simulation, const Moment& moment) override {
    norms_.record(simulation.flow().rhs(moment.instant()), moment);
  }
  std::vector<double> collect(int rows) override { return norms_.collect(rows); }

  FieldNorms norms_;
};

}  // namespace

std::unique_ptr<Observer> make_residual(const Section& section, SimulationView& simulation) {
  return make_collectively<ResidualSeries>(section, simulation);
}

}  // namespace squall
