// Steers the pressure of a char-riem-inv-mass-flow boundary towards a rate of flow.
#pragma once

#include <optional>

#include "io/table.hpp"
#include "solver/surface_integrals.hpp"

namespace squall {

struct MassFlowSettings {
  MassFlowSettings(const Section& section, const Settings& settings);

  double pressure;  // at first
  double target;
  double smoothing;
  double gain;
  double start;
  int interval;  // of evaluations
  Rule rule;
  std::optional<std::string> file;
  int flush_rows = 0;
};

// The pressure is a + b t. Every so many evaluations the line is bent, but keeps its value there,
// so ghost states that have been made for that evaluation still hold.
class MassFlowControl {
 public:
  MassFlowControl(const Job& job, const Discretisation& discretisation, double gamma, int boundary,
                  const MassFlowSettings& settings);

  int boundary() const { return boundary_; }
  double intercept() const { return intercept_; }
  double slope() const { return slope_; }

  // At the start, and before each evaluation. Collective, as is `flush`.
  void observe(double time, const SolutionViews& input);
  void flush();

 private:
  const Communicator& world_;
  int boundary_;
  MassFlowSettings settings_;
  SurfaceIntegrals integrals_;
  double intercept_;
  double slope_ = 0;
  double mean_flow_ = 0;
  double last_time_ = 0;  // 0 until there has been a measurement at another time
  Index calls_ = 0;
  std::unique_ptr<Table> log_;
  std::vector<double> log_times_;
  std::vector<double> log_values_;
};

}  // namespace squall
