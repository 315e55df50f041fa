// A rank's solution, or some elements of it, on the host.
#pragma once

#include "discretisation/discretisation.hpp"
#include "discretisation/register.hpp"
#include "settings/flow_expressions.hpp"

namespace squall {

// For each shape, [element][variable][point] in the run's precision, as in a solution file.
class HostSolution {
 public:
  HostSolution(Device& device, const Discretisation& discretisation, Precision precision,
               const std::optional<ElementLists>& subset = {});

  std::byte* rows(Shape shape) const { return rows_[shape].data(); }
  double value(Shape shape, Index i) const;
  void set(Shape shape, Index i, double value);
  State<double> state(Shape shape, Index row, int point) const;

  // Waits for the device.
  void read(const SolutionViews& solution);

  // These two are for the whole of the rank's part.
  void write(const WritableViews& solution) const;

  // Takes the flow's values at the solution points or, with a rule, their projection.
  void fill(Shape shape, const FlowExpressions& flow, const std::optional<Rule>& rule, double gamma,
            double time);

 private:
  Device& device_;
  const Discretisation& discretisation_;
  Precision precision_;
  PerShape<Index> sizes_;  // in values
  PerShape<Buffer<int>> subset_;
  PerShape<Buffer<std::byte>> rows_;
  Pointwise<ExportSolution> export_;
};

}  // namespace squall
