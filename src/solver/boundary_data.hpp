// What kernels need to make ghost states, at every boundary flux point of a rank.
#pragma once

#include <vector>

#include "device/buffer.hpp"
#include "kernels/slots.hpp"
#include "solver/boundary_conditions.hpp"
#include "solver/discretisation.hpp"

namespace squall {

template <class T>
class BoundaryData {
 public:
  BoundaryData(Device& device, const Discretisation& discretisation, const Layout& layout,
               const std::vector<BoundaryCondition>& conditions, double start_time);

  bool is_steady() const { return unsteady_.empty(); }

  // Evaluates the values that depend on time, at a fraction of the clock's step.
  void update(const Clock* clock, double fraction) const;

  Outbox<T> outbox(const SlotSet<T>& slots) const {
    return {slots, faces_, points_.data(), values_.data()};
  }

 private:
  struct Unsteady {
    std::unique_ptr<Kernel> kernel;
    Buffer<Point> positions;
    Index first_point;
    Index points;
  };

  int faces_;
  Buffer<BoundaryPoint<T>> points_;
  Buffer<T> values_;
  std::vector<Unsteady> unsteady_;
};

}  // namespace squall
