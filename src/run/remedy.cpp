#include "run/remedy.hpp"

namespace squall {
namespace {

// Rusanov's speed is that of the mean state, and Roe's flux is linearised, so neither keeps an
// element's mean positive near vacuum. No dt or filter makes up for that.
std::string remedy_at_shocks(const Settings& settings, bool may_blame_flux) {
  if (!settings.physics.entropy_filter && settings.order > 0)
    return " If the flow has shocks, set shock-capturing = entropy-filter.";
  const RiemannSolver solver = settings.physics.riemann.solver;
  if (!may_blame_flux || solver == RiemannSolver::hll || solver == RiemannSolver::hllc) return "";
  return " If the flow has strong shocks or nears vacuum, this Riemann solver can fail with any "
         "step; set riemann-solver = hllc.";
}

}  // namespace

std::string remedy_for_blow_up(const Settings& settings, double stable_dt) {
  const TimeSettings& time_settings = settings.time;
  if (time_settings.controller == ControllerKind::pi) {
    return "If the flow has shocks, use the entropy filter with controller = cfl; otherwise raise "
           "atol and rtol.";
  }
  if (settings.amplifies_waves()) {
    return fmt::format(
        "Forward Euler is not stable at order {}; use scheme = rk4, with steps of up to about "
        "{:.2g}.",
        settings.order, stable_dt * rk4_stability_limit / time_settings.stability_limit);
  }
  if (time_settings.controller != ControllerKind::none) {
    constexpr double tiny_cfl = 0.1;
    return (time_settings.cfl.number > tiny_cfl
                ? fmt::format("Try a cfl smaller than {}.", time_settings.cfl.number)
                : fmt::format("With cfl = {}, the step is hardly the cause.",
                              time_settings.cfl.number)) +
           remedy_at_shocks(settings, time_settings.cfl.number <= 1);
  }
  const bool is_too_long = time_settings.dt > stable_dt;
  return fmt::format(
      "dt = {:.3g} is {:.2g} times the stable step, estimated at the start as {:.3g}. {}{}",
      time_settings.dt, time_settings.dt / stable_dt, stable_dt,
      is_too_long ? "Use a dt below that, or controller = cfl."
                  : "Look at the mesh and the boundaries there, or try controller = cfl, which "
                    "follows the flow as it speeds up.",
      remedy_at_shocks(settings, !is_too_long));
}

}  // namespace squall
