// Expressions of x, y, t and the primitive variables, evaluated on the device at a list of points.
#pragma once

#include "config/expression.hpp"
#include "solver/probe.hpp"
#include "solver/simulation.hpp"

namespace squall {

class ExpressionField {
 public:
  struct Points {
    ProbePlan probe;
    std::vector<Point> positions;
  };

  ExpressionField(Device& device, const Section& section, const std::vector<std::string>& keys,
                  const Points& points)
      : kernel_(device.build(parse_expressions(section, {keys.begin(), keys.end()},
                                               with_coordinates(primitive_names)),
                             Precision::double_)),
        probe_(device, points.probe),
        positions_(device, points.positions),
        states_(device, variable_count * size()),
        sample_(device) {}

  Index size() const { return probe_.size(); }

  // Fills [key][point].
  void evaluate(const Simulation& simulation, double* values) const {
    sample_({probe_.view(simulation.stepper().solution()),
             {simulation.settings().gamma},
             true,
             size(),
             states_.data()},
            size());
    const FieldArguments field{
        positions_.data(), {nullptr, simulation.time()}, states_.data(), size(), values, size()};
    kernel_->launch(Queue::main, &field, size());
  }

 private:
  std::unique_ptr<Kernel> kernel_;
  Probe probe_;
  Buffer<Point> positions_;
  Buffer<double> states_;
  Pointwise<SampleStates> sample_;
};

}  // namespace squall
