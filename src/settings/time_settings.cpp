#include "settings/time_settings.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace squall {
namespace {

PiSettings read_pi(const Section& section, double epsilon, int order) {
  for (const std::string& key : section.keys("atol-"))
    section.refuse(key, {}, "atol serves for all the variables");
  const auto tolerance = [&](const std::string& key) {
    const double value = section.real(key);
    if (value >= 10 * epsilon) return value;
    throw section.error(key,
                        fmt::format("must be at least {:.3g} in this precision", 10 * epsilon));
  };
  const PiSettings pi{tolerance("atol"),
                      tolerance("rtol"),
                      section.word("errest-norm", {"l2", "uniform"}, {}, "l2") == "uniform",
                      section.positive_real("safety-fact", "0.8"),
                      section.positive_real("min-fact", "0.3"),
                      section.real("max-fact", "2.5"),
                      -section.positive_real("pi-alpha", "0.58") / order,
                      section.real("pi-beta", "0.42") / order};
  if (pi.min_factor >= 1) throw section.error("min-fact", "must be less than 1");
  if (pi.max_factor < 1) throw section.error("max-fact", "must be 1 or more");
  // Otherwise a rejected step might be tried again for ever.
  if (pi.safety > 1) throw section.error("safety-fact", "must be 1 or less");
  if (pi.memory_exponent < 0) throw section.error("pi-beta", "must not be negative");
  return pi;
}

std::optional<double> parse_residual_drop(const std::string& text) {
  if (lower_case(text) == "none") return std::nullopt;
  const std::optional<double> drop = parse_number<double>(text);
  if (drop > 1 && std::isfinite(*drop)) return drop;
  throw std::invalid_argument(
      "is the factor by which the residual must fall, such as 1e8, so it must be above 1; or give "
      "none for a fixed number of steps");
}

CflSettings read_cfl(const Section& section, const TimeSettings& time, bool has_default) {
  CflSettings cfl{};
  cfl.number = section.positive_real("cfl", has_default ? Section::Default("0.9") : std::nullopt);
  // Newton's method checks each iteration, and spends little of its time on local steps.
  if (time.is_implicit()) section.mark_used({"cfl-nsteps", "residual-nsteps"});
  cfl.interval = time.is_implicit() ? 1 : section.count("cfl-nsteps", "1");
  if (time.controller == ControllerKind::cfl) {
    cfl.lookahead = section.count("dt-lookahead", "10");
    return cfl;
  }
  cfl.residual_drop = section.parse("residual-drop", parse_residual_drop, "1e8");
  if (section.has("force-tol")) cfl.force_tolerance = section.positive_real("force-tol");
  cfl.residual_interval = time.is_implicit() ? 1 : section.count("residual-nsteps", "100");
  return cfl;
}

double read_dt(const Section& section, const TimeSettings& time) {
  if (time.controller == ControllerKind::cfl) return 0;
  const double dt =
      section.positive_real("dt", time.is_steady() ? Section::Default("1") : std::nullopt);
  if (dt < 16 * round_off<double> * std::max(std::abs(time.start), std::abs(time.end))) {
    throw section.error("dt", fmt::format("{} is too small to advance the time", dt));
  }
  return dt;
}

}  // namespace

Landing TimeSettings::landing() const {
  // This controller plans its landings, so only the round-off of the last step is left.
  if (controller == ControllerKind::cfl)
    return {{dt_min, 4 * round_off<double>, start}, cfl.lookahead};
  const double unit = round_off<double> * std::max(std::abs(start), std::abs(end));
  return {{std::min(1e-3 * dt, std::max(dt_min, unit * (end - start) / dt)), 0, 0}, 1};
}

TimeSettings read_time_settings(const Section& section, double epsilon, bool is_filtered,
                                std::optional<double> restart_time) {
  section.word("formulation", {"std", "explicit"}, {"dual", "implicit"}, "std");
  const bool names_controller = section.has("controller");
  TimeSettings time;
  time.controller = section.choice("controller", controller_kinds, "none");
  const SchemeFamily family = section.choice(
      "scheme", schemes(), time.is_implicit() ? Section::Default("rk4") : std::nullopt);
  if (time.is_implicit() && family.order == 1)
    throw section.error("scheme",
                        "is not stable in the local steps of controller = steady; use rk4");
  time.scheme = is_filtered ? family.filtered : family.plain;
  time.stability_limit = family.stability_limit;
  time.start = section.real("tstart", "0.0");
  time.end = section.real("tend");
  time.start = std::min(time.start, restart_time.value_or(time.start));
  if (time.end < time.start && !restart_time) {
    throw section.error("tend", fmt::format("{} is before tstart, {}", time.end, time.start));
  }
  time.dt_min = section.positive_real("dt-min", "1e-12");
  time.dt = read_dt(section, time);

  if (time.controller == ControllerKind::pi || time.controller == ControllerKind::cfl) {
    time.dt_max = section.limit("dt-max", "100");
    if (time.dt_max < time.dt_min) throw section.error("dt-max", "is less than dt-min");
  }
  if (time.controller == ControllerKind::pi) {
    if (family.adaptive.empty())
      throw section.error("controller",
                          "pi needs the error estimate of rk34 or rk45; use one of those, or cfl");
    if (is_filtered)
      throw section.error("controller", "pi cannot be used with the entropy filter; use cfl");
    time.scheme = family.adaptive;
    time.pi = read_pi(section, epsilon, family.order);
  } else if (time.controller != ControllerKind::none) {
    time.cfl = read_cfl(section, time, family.order > 1);
  }
  if (restart_time && *restart_time > time.end + std::max(time.tolerance(time.end), 0.0)) {
    throw section.error(
        "tend", fmt::format("{} is before the time of the solution, {}", time.end, *restart_time));
  }
  if (names_controller)
    section.mark_used({"dt", "atol", "rtol", "errest-norm", "safety-fact", "min-fact", "max-fact",
                       "pi-alpha", "pi-beta", "dt-max"});
  return time;
}

}  // namespace squall
