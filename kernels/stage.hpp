// What a Runge-Kutta stage needs on either kernel path.
#pragma once

#include "kernels/physics/riemann.hpp"
#include "kernels/runge_kutta.hpp"
#include "kernels/slots.hpp"

namespace squall {

template <class T>
struct StageArguments {
  Gas<T> gas;
  RiemannSolver riemann_solver;
  StageRegisters<T> registers;
  SlotSet<T> inbox;
  Outbox<T> outbox;
};

}  // namespace squall
