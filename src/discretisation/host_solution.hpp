// A rank's solution, or some elements of it, on the host.
#pragma once

#include "discretisation/discretisation.hpp"
#include "discretisation/register.hpp"
#include "kernels/physics/gas.hpp"
#include "settings/flow_expressions.hpp"

namespace squall {

// On the host a state always has three components of momentum, as a Point has three coordinates.
using HostState = State<double, 3>;

// `value(variable)` gives each of the variables that the dimension has.
template <class Value>
HostState host_state(int dimensions, const Value& value) {
  return {{value(0), value(1), value(2), dimensions == 3 ? value(3) : 0, value(dimensions + 1)}};
}

inline Primitive<double, 3> host_primitive(const double* values, int dimensions) {
  return {values[0], Point::load(values + 1, dimensions), values[dimensions + 1]};
}

// Each shape is stored [element][variable][point] in the run's precision, as in a solution file.
class HostSolution {
 public:
  HostSolution(Device& device, const Discretisation& discretisation, Precision precision,
               const std::optional<ElementLists>& subset = {});

  std::byte* rows(Shape shape) const { return rows_[shape].data(); }
  double value(Shape shape, Index i) const;
  std::vector<double> values(Shape shape) const;
  void set(Shape shape, Index i, double value);
  HostState state(Shape shape, Index row, int point) const;
  void set_state(Shape shape, Index row, int point, const HostState& u);

  // Copies the solution from the device, and waits for it.
  void read(const SolutionViews& solution);

  // Copies the values to the device. Like `fill`, it needs the rank's whole part, not a subset.
  void write(const WritableViews& solution) const;

  // Stores the flow's values at the solution points or, with a rule, their projection.
  void fill(Shape shape, const FlowExpressions& flow, const std::optional<Rule>& rule, double gamma,
            double time);

 private:
  Device& device_;
  const Discretisation& discretisation_;
  Precision precision_;
  PerShape<Index> sizes_;  // The sizes count values, not bytes.
  PerShape<Buffer<int>> subset_;
  PerShape<Buffer<std::byte>> rows_;
  Pointwise<ExportSolution> export_;
  Pointwise<ImportSolution> import_{device_};
};

}  // namespace squall
