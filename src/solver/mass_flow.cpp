#include "solver/mass_flow.hpp"

#include "config/expression.hpp"

namespace squall {

MassFlowSettings::MassFlowSettings(const Section& section, const Settings& settings)
    : pressure(evaluate_constant(section, "p")),
      target(evaluate_constant(section, "mass-flow-rate")),
      smoothing(evaluate_constant(section, "alpha")),
      gain(evaluate_constant(section, "eta")),
      start(section.real("tstart", "0.0")),
      interval(section.count("nsteps", "100")),
      rule(read_surface_rule(section, settings)) {
  if (smoothing <= 0 || smoothing > 1) {
    throw section.error("alpha", "is the weight of each new measurement, above 0 and at most 1");
  }
  if (!section.has("file")) return;
  file = section.text("file");
  flush_rows = section.count("flushsteps", "10");
}

MassFlowControl::MassFlowControl(const Job& job, const Discretisation& discretisation, double gamma,
                                 int boundary, const MassFlowSettings& settings)
    : world_(job.world()),
      boundary_(boundary),
      settings_(settings),
      integrals_(job, discretisation, gamma, {boundary, settings.rule, {0, 0}}, 1),
      intercept_(settings.pressure) {
  if (settings.file && world_.is_root())
    log_ = make_csv_table(*settings.file, {{"mf", "pbc"}}, true);
}

void MassFlowControl::observe(double time, const SolutionViews& input) {
  const bool is_due = calls_++ % settings_.interval == 0 || last_time_ == 0;
  if (time < settings_.start || !is_due) return;
  integrals_.record(input, 0);
  const double flow = integrals_.collect(1)[mass_flow];
  const double earlier = std::exchange(last_time_, time);
  if (earlier == 0) {
    mean_flow_ = flow;
    return;
  }

  mean_flow_ = settings_.smoothing * flow + (1 - settings_.smoothing) * mean_flow_;
  const double pressure = intercept_ + slope_ * time;
  slope_ = mean_flow_ != 0 ? settings_.gain * (1 - settings_.target / mean_flow_) : 0;
  intercept_ = pressure - slope_ * time;

  if (!settings_.file) return;
  log_times_.push_back(time);
  log_values_.insert(log_values_.end(), {mean_flow_, pressure + slope_ * (time - earlier)});
  if (std::ssize(log_times_) >= settings_.flush_rows) flush();
}

void MassFlowControl::flush() {
  world_.together([&] {
    if (log_) log_->append(log_times_, log_values_);
  });
  log_times_.clear();
  log_values_.clear();
}

}  // namespace squall
