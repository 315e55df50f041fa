// How far a run has come, and what its controller remembers.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "kernels/control/progress.hpp"

namespace squall {

// Says whether a flow counts as steady, and why.
enum class Steadiness { unsteady, has_dropped, at_round_off };

// The counts continue across restarts.
struct IntegratorState {
  double time;
  double end;  // The run ends at tend, or at the time when the flow is found to be steady.
  Index step_count = 0;
  Index rejections = 0;

  double next_dt = 0;  // This is 0 until the controller has chosen a dt.
  double last_error = 1;
  double max_residual = 0;
  std::optional<double> residual_drop = {};  // With local-cfl, this is peak residual/residual.
  Steadiness steadiness = Steadiness::unsteady;

  std::vector<std::function<void(const Attempt&)>> listeners = {};

  void record(const Attempt& attempt) {
    for (const auto& listener : listeners) listener(attempt);
    ++(attempt.is_accepted ? step_count : rejections);
    if (attempt.is_accepted) time = attempt.end_time;
  }
};

// Returns the number of steps from `steps` to the next multiple of `interval`.
constexpr Index steps_until(Index steps, Index interval) {
  return interval - steps % interval;
}

}  // namespace squall
