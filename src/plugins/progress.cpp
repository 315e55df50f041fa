// Shows how far the run has come.
#include <unistd.h>

#include <algorithm>

#include "base/log.hpp"
#include "base/text.hpp"
#include "plugins/plugins.hpp"
#include "solver/statistics.hpp"

namespace squall {
namespace {

// Open MPI gives each rank a pseudo-terminal, whether or not its own output goes to one.
bool output_is_terminal() {
  if (isatty(STDOUT_FILENO) == 0) return false;
  if (!environment_variable("OMPI_COMM_WORLD_RANK")) return true;
  std::error_code ignored;
  const std::string target =
      std::filesystem::read_symlink(fmt::format("/proc/{}/fd/1", getppid()), ignored);
  return target.starts_with("/dev/pts/") || target.starts_with("/dev/tty");
}

std::string format_duration(double seconds) {
  const auto whole = static_cast<long long>(std::min(seconds + 0.5, 1e15));
  return fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

class Progress final : public Observer {
 public:
  Progress(const Simulation& simulation, bool bar)
      : interval_(steps_between_pauses(simulation)), bar_(bar), next_report_(bar ? 0 : 5) {}

  Index step_interval() const override { return interval_; }

  void observe(Simulation& simulation) override {
    if (simulation.steps() % interval_ == 0)
      simulation.settle();  // the host must not run far ahead
    const double elapsed = stopwatch_.seconds();
    if (simulation.steps() == 0 || elapsed < next_report_) return;
    // A log hears after 5 seconds, then ever less often, down to once in 5 minutes.
    next_report_ = elapsed + (bar_ ? 0.1 : std::min(elapsed, 300.0));

    const TimeSettings& clock = simulation.settings().time;
    const double done = (simulation.time() - clock.start) / (clock.end - clock.start);
    const std::optional<double> drop = simulation.course().residual_drop;
    const std::string figures = fmt::format(
        "{:3.0f}%  t = {:<9.5g}  {:.3g} GDoF/s  {} left{}", std::floor(100 * done),
        simulation.time(),
        gdof_per_second(simulation, simulation.evaluations(), simulation.stepping_seconds()),
        format_duration(elapsed * (1 - done) / done),
        drop ? fmt::format(" at most; residual down by {:.2g}", *drop) : "");
    if (bar_) {
      constexpr int width = 20;
      const std::string filled(static_cast<std::size_t>(width * done), '=');
      log::transient(fmt::format("[{:<{}}] {}", filled, width, figures));
    } else {
      log::info(fmt::format("{}  (step {})", figures, with_commas(simulation.steps())));
    }
  }

 private:
  Stopwatch stopwatch_;
  Index interval_;
  bool bar_;
  double next_report_;
};

}  // namespace

Index steps_between_pauses(const Simulation& simulation) {
  const Index per_rank = simulation.job().on_gpus() ? 8'000'000'000 : 40'000'000;
  const Index work = simulation.discretisation().degrees_of_freedom() *
                     std::ssize(simulation.settings().time.scheme);
  return std::clamp<Index>(per_rank * simulation.job().world().size() / work, 1, 4800);
}

std::unique_ptr<Observer> make_progress(const Simulation& simulation, bool force_bar) {
  return std::make_unique<Progress>(simulation, force_bar || output_is_terminal());
}

}  // namespace squall
