// Explicit Runge-Kutta schemes, as lists of stages.
#pragma once

#include <vector>

#include "config/config.hpp"
#include "kernels/runge_kutta.hpp"

namespace squall {

// Registers are numbered; the solution is in register 0 before and after every step.
struct Stage {
  Update update = Update::none;
  int input = 0;
  int output = 0;
  double weight = 0;
  double next_time = 0;  // of the stage that follows, as a fraction of the step
  int base = 0;
  int extra = 0;
  double extra_weight = 0;
};

using Scheme = std::vector<Stage>;

const Choices<Scheme>& schemes();

int register_count(const Scheme& scheme);

}  // namespace squall
