// A rank's solution on the host.
#pragma once

#include "device/buffer.hpp"
#include "solver/discretisation.hpp"
#include "solver/flow_field.hpp"

namespace squall {

// For each shape, [element][variable][point] in the run's precision, as in a solution file.
class Snapshot {
 public:
  Snapshot(Device& device, const Discretisation& discretisation, Precision precision);

  std::byte* rows(Shape shape) const { return rows_[shape].data(); }
  std::size_t row_bytes(Shape shape) const;
  double value(Shape shape, Index i) const;

  // Takes the flow's values at the solution points.
  void fill(const FlowField& flow, double gamma, double time);

  // The first element with a value that is not finite, as "element 12, near (x, y)".
  std::optional<std::string> find_non_finite() const;

 private:
  void set(Shape shape, Index i, double value);

  const Discretisation& discretisation_;
  Precision precision_;
  PerShape<Buffer<std::byte>> rows_;
};

}  // namespace squall
