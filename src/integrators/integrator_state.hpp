// How far a run has come, and what its controller remembers.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "kernels/physics/number.hpp"

namespace squall {

struct Attempt {
  double time;  // at its start
  double dt;
  bool is_accepted;
  std::optional<double> error = {};
};

// Why a flow counts as steady, if it does.
enum class Steadiness { unsteady, has_dropped, at_round_off };

// Counts go on across restarts.
struct IntegratorState {
  double time;
  double end;  // tend, or the time at which the flow was found to be steady
  Index step_count = 0;
  Index rejections = 0;

  double next_dt = 0;  // 0 until the controller has chosen one
  double last_error = 1;
  double max_residual = 0;
  std::optional<double> residual_drop = {};  // the factor so far, with local-cfl
  Steadiness steadiness = Steadiness::unsteady;

  std::vector<std::function<void(const Attempt&)>> listeners = {};

  void record(const Attempt& attempt) {
    for (const auto& listener : listeners) listener(attempt);
    ++(attempt.is_accepted ? step_count : rejections);
    if (attempt.is_accepted) time += attempt.dt;
  }
};

// From a count of steps to the next multiple of the interval.
constexpr Index steps_until(Index steps, Index interval) {
  return interval - steps % interval;
}

}  // namespace squall
