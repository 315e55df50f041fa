// The data from which kernels make ghost states, at every boundary flux point of a rank.
#pragma once

#include <vector>

#include "device/buffer.hpp"
#include "discretisation/discretisation.hpp"
#include "kernels/slots.hpp"
#include "rhs/mass_flow_bc.hpp"
#include "settings/boundary_settings.hpp"

namespace squall {

template <class T>
class BoundaryData {
 public:
  BoundaryData(const Job& job, const Discretisation& discretisation, const PatchLayout& layout,
               const std::vector<BoundaryCondition>& conditions, double start_time);

  // The answer is for the whole mesh, so every rank gives the same.
  bool is_steady() const { return is_steady_; }
  std::vector<MassFlowBc>& mass_flow_bcs() { return mass_flow_bcs_; }

  // Takes the values of conditions that differ from the first ones only in their constants.
  void retune(const std::vector<BoundaryCondition>& conditions, double time);

  // Evaluates the values that depend on time.
  void update(Instant instant) const;

  Outbox<T> outbox(const SlotSet<T>& slots) const {
    return {slots, faces_, points_.data(), values_.data()};
  }

 private:
  struct Unsteady {
    int boundary;
    std::unique_ptr<Kernel> kernel;
    Buffer<Point> positions;
    Buffer<double> constants;
  };

  T* values_of(int boundary) const { return values_.data() + variables_ * first_points_[boundary]; }
  Index points_of(int boundary) const {
    return first_points_[boundary + 1] - first_points_[boundary];
  }

  int faces_;
  int variables_;
  bool is_steady_ = true;
  std::vector<Index> first_points_{0};
  std::vector<std::vector<Point>> positions_;  // [boundary][point]
  Buffer<BoundaryPoint<T>> points_;
  Buffer<T> values_;
  std::vector<Unsteady> unsteady_;
  std::vector<MassFlowBc> mass_flow_bcs_;
  std::optional<Pointwise<SetPressure<T>>> set_pressure_;
};

}  // namespace squall
