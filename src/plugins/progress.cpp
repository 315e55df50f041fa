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

// Only the first boundary's forces are shown.
std::string describe_convergence(const SimulationView& simulation) {
  const std::vector<std::string> forces = describe_forces(simulation.integrator(), 5);
  return fmt::format("residual down by {:.1e}{}", simulation.integrator().residual_drop.value_or(1),
                     forces.empty() ? "" : "; " + forces.front());
}

class ProgressReport final : public Observer {
 public:
  explicit ProgressReport(bool bar) : bar_(bar), next_report_(bar ? 0 : 5) {}

  void observe(SimulationView& simulation) override {
    // Newton's iterations are few, and nobody can say how many are left.
    constexpr Index listed_iterations = 100;
    const bool is_newton = simulation.settings().time.is_implicit();
    const bool is_listed = is_newton && simulation.steps_taken() <= listed_iterations;
    if (simulation.steps_taken() == 0) stopwatch_ = {};  // Set-up says nothing of the time left.
    const double elapsed = stopwatch_.seconds();
    if (simulation.steps_taken() == 0 || (elapsed < next_report_ && !is_listed)) return;
    // A log gets a line after 5 seconds, then ever less often, down to once in 5 minutes.
    next_report_ = elapsed + (bar_ ? 0.1 : std::min(elapsed, 300.0));

    const std::string line = is_newton ? fmt::format("step {:<4} {}", simulation.step_count(),
                                                     describe_convergence(simulation))
                                       : describe_steps(simulation, elapsed);
    bar_ && !is_listed ? log::transient(line) : log::info(line);
  }

 private:
  std::string describe_steps(const SimulationView& simulation, double elapsed) const {
    const TimeSettings& time_settings = simulation.settings().time;
    const double done =
        (simulation.time() - time_settings.start) / (time_settings.end - time_settings.start);
    const std::string percent = fmt::format("{:3.0f}%", std::floor(100 * done));
    // A line that is redrawn must fit in the terminal.
    if (bar_ && !simulation.integrator().forces.empty())
      return percent + "  " + describe_convergence(simulation);

    const double speed = (simulation.time() - simulation.start_time()) / elapsed;
    const std::string figures = fmt::format(
        "{}  t = {:<9.5g}  {:.3g} GDoF/s  {} left{}", percent, simulation.time(),
        gdof_per_second(simulation, simulation.evaluations(), simulation.stepping_seconds()),
        format_duration((time_settings.end - simulation.time()) / speed),
        time_settings.is_steady() ? " at most; " + describe_convergence(simulation) : "");
    if (!bar_) return fmt::format("{}  (step {})", figures, with_commas(simulation.step_count()));
    constexpr int width = 20;
    return fmt::format("[{:<{}}] {}", std::string(static_cast<std::size_t>(width * done), '='),
                       width, figures);
  }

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
