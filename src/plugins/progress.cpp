// Shows how far the run has come.
#include <unistd.h>

#include <algorithm>

#include "base/log.hpp"
#include "base/text.hpp"
#include "plugins/plugins.hpp"
#include "run/statistics.hpp"

namespace squall {
namespace {

std::string format_duration(double seconds) {
  const auto whole = static_cast<long long>(std::min(seconds + 0.5, 1e15));
  return fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

class ProgressReport final : public Observer {
 public:
  explicit ProgressReport(bool bar) : bar_(bar), next_report_(bar ? 0 : 5) {}

  void observe(SimulationView& simulation) override {
    const double elapsed = stopwatch_.seconds();
    if (simulation.steps_taken() == 0 || elapsed < next_report_) return;
    // A log gets a line after 5 seconds, then ever less often, down to once in 5 minutes.
    next_report_ = elapsed + (bar_ ? 0.1 : std::min(elapsed, 300.0));

    const TimeSettings& time_settings = simulation.settings().time;
    const double done =
        (simulation.time() - time_settings.start) / (time_settings.end - time_settings.start);
    const double speed = (simulation.time() - simulation.start_time()) / elapsed;
    const std::optional<double> drop = simulation.integrator().residual_drop;
    const std::string figures = fmt::format(
        "{:3.0f}%  t = {:<9.5g}  {:.3g} GDoF/s  {} left{}", std::floor(100 * done),
        simulation.time(),
        gdof_per_second(simulation, simulation.evaluations(), simulation.stepping_seconds()),
        format_duration((time_settings.end - simulation.time()) / speed),
        drop ? fmt::format(" at most; residual down by {:.2g}", *drop) : "");
    if (bar_) {
      constexpr int width = 20;
      const std::string filled(static_cast<std::size_t>(width * done), '=');
      log::transient(fmt::format("[{:<{}}] {}", filled, width, figures));
    } else {
      log::info(fmt::format("{}  (step {})", figures, with_commas(simulation.step_count())));
    }
  }

 private:
  Stopwatch stopwatch_;
  bool bar_;
  double next_report_;
};

}  // namespace

std::unique_ptr<Observer> make_progress(bool force_bar) {
  const bool is_terminal = isatty(STDOUT_FILENO) != 0 && !Launcher().fakes_terminal;
  return std::make_unique<ProgressReport>(force_bar || is_terminal);
}

}  // namespace squall
