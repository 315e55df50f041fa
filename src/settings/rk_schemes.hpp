// Explicit Runge-Kutta schemes, as lists of stages.
#pragma once

#include <vector>

#include "config/config.hpp"
#include "kernels/runge_kutta.hpp"

namespace squall {

// Registers are numbered; the solution is in register 0 before and after every step,
// except that an adaptive scheme leaves it there and puts its proposal in register 1.
struct Stage {
  Update update = Update::none;
  int input = 0;
  int output = 0;
  double weight = 0;
  double next_time = 0;  // The next stage is at t + next_time dt.
  int base = 0;
  int extra = 0;
  double extra_weight = 0;
  double error_weight = 0;
  double extra_error_weight = 0;
};

using Scheme = std::vector<Stage>;

inline constexpr int proposal_register = 1;
inline constexpr int error_register = 3;

inline constexpr double rk4_stability_limit = 2.785;

// A family is one method, in the form that each use needs.
struct SchemeFamily {
  int order;
  double stability_limit;  // The stability region extends this far along the negative real axis.
  Scheme plain;
  Scheme filtered;  // This form allows a filter to change the stage values before they are used.
  Scheme adaptive = {};  // This form estimates the error. It is empty if the method cannot.
};

const Choices<SchemeFamily>& schemes();

int register_count(const Scheme& scheme);

}  // namespace squall
