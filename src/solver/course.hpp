// How far a run has come, and what its controller remembers.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "kernels/physics/number.hpp"

namespace squall {

struct Attempt {
  double time;  // at its start
  double step;
  bool is_accepted;
  std::optional<double> error = {};
};

// Why a flow counts as steady, if it does.
enum class Steadiness { unsteady, has_dropped, at_round_off };

// Counts go on across restarts.
struct Course {
  double time;
  double end;  // tend, or the time at which the flow was found to be steady
  Index steps = 0;
  Index rejections = 0;

  double next_step = 0;  // 0 until the controller has chosen one
  double last_error = 1;
  double greatest_residual = 0;
  std::optional<double> residual_drop = {};  // the factor so far, with local-cfl
  Steadiness steadiness = Steadiness::unsteady;

  std::vector<std::function<void(const Attempt&)>> listeners = {};

  void record(const Attempt& attempt) {
    for (const auto& listener : listeners) listener(attempt);
    ++(attempt.is_accepted ? steps : rejections);
    if (attempt.is_accepted) time += attempt.step;
  }
};

// From a count of steps to the next multiple of the interval.
constexpr Index steps_until(Index steps, Index interval) {
  return interval - steps % interval;
}

}  // namespace squall
