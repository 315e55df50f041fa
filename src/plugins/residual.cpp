// [soln-plugin-residual]: norms of dU/dt.
#include "analysis/field_norms.hpp"

#include "plugins/support/series.hpp"

namespace squall {
namespace {

class ResidualSeries final : public Series {
 public:
  ResidualSeries(const Section& section, Simulation& simulation)
      : Series(section, simulation, simulation.discretisation().degrees_of_freedom()),
        residual_(simulation.job(), simulation.discretisation(), simulation.stepper(),
                  read_norm(section, "2"), capacity()) {
    open_table(section, simulation, {conserved_names}, false);
  }

 private:
  bool starts_at_step_0() const override { return false; }
  void record(Simulation& simulation, int row) override {
    residual_.record(simulation.time(), row);
  }
  std::vector<double> collect(int rows) override { return residual_.collect(rows); }

  Residual residual_;
};

}  // namespace

std::unique_ptr<Observer> make_residual(const Section& section, Simulation& simulation) {
  return make_collectively<ResidualSeries>(section, simulation);
}

}  // namespace squall
