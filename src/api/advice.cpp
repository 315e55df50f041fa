#include "api/advice.hpp"

#include "base/log.hpp"
#include "base/text.hpp"

namespace squall {

void advise_on_dt(const Simulation& simulation) {
  constexpr double min_ratio = 0.1;
  constexpr double max_ratio = 1.25;  // The estimate errs on the safe side.
  const TimeSettings& time_settings = simulation.settings().time;
  const StableDt& stable = simulation.stable_dt();
  const bool is_forward_euler =
      time_settings.scheme.size() == 1 && simulation.settings().order >= 2;
  if (is_forward_euler) {
    log::warning(
        fmt::format("scheme = euler amplifies waves at order {}, so it is safe only at tiny steps; "
                    "rk4 can take steps of about {:.2g}",
                    simulation.settings().order,
                    stable.dt * rk4_stability_limit / time_settings.stability_limit));
  }
  if (time_settings.controller != ControllerKind::none) return;
  if (time_settings.dt > max_ratio * stable.dt) {
    log::warning(
        fmt::format("dt = {:g} is {:.3g} times the estimated stable step, {:.3g}, which is set by "
                    "{}; the run may diverge",
                    time_settings.dt, time_settings.dt / stable.dt, stable.dt, stable.where()));
  } else if (time_settings.dt < min_ratio * stable.dt) {
    log::warning(
        fmt::format("dt = {:g} is {:.3g} times smaller than the estimated stable step, {:.3g}; a "
                    "longer one{} would finish sooner",
                    time_settings.dt, stable.dt / time_settings.dt, stable.dt,
                    is_forward_euler ? ", with rk4," : ", or controller = cfl,"));
  }
}

ScalingModel scaling_model_for(const Simulation& simulation) {
  const Job& job = simulation.job();
  return {simulation.discretisation().degrees_of_freedom(), simulation.settings(),
          job.mpi_type() == MpiType::direct ? job.world().size() : 1};
}

void advise_on_ranks(const Simulation& simulation) {
  // A CPU rank needs this many degrees of freedom; see docs/performance.md.
  constexpr Index min_on_cpu = 10'000;
  const int ranks = simulation.job().world().size();
  const Index freedoms = simulation.discretisation().degrees_of_freedom();
  if (ranks == 1 || simulation.settings().time.is_implicit()) return;
  const std::string lead =
      fmt::format("{} ranks have only {} degrees of freedom each, too few to pay for their halos",
                  ranks, with_commas(freedoms / ranks));
  if (!simulation.job().on_gpus()) {
    if (freedoms / ranks < min_on_cpu) log::warning(lead + "; squall scale finds the best count");
    return;
  }
  const ScalingModel model = scaling_model_for(simulation);
  if (ranks <= model.useful_gpus() || simulation.kernels() != KernelChoice::fused) return;
  log::warning(
      fmt::format("{}: an estimated efficiency of {:.0f}%, where {} would keep {:.0f}% or more; "
                  "squall scale measures it",
                  lead, 100 * model.efficiency(ranks), counted(model.useful_gpus(), "GPU"),
                  100 * useful_efficiency));
}

}  // namespace squall
