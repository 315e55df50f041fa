// Expressions of the coordinates, t, the primitive variables and their gradients, evaluated on the
// device at a list of points.
#pragma once

#include "config/expression.hpp"
#include "plugins/support/point_values.hpp"

namespace squall {

class ExpressionField {
 public:
  struct Points {
    ProbePlan probe;
    std::vector<Point> positions;
  };

  ExpressionField(SimulationView& simulation, const Section& section,
                  const std::vector<std::string>& keys, const Points& points)
      : ExpressionField(simulation, parse(simulation, section, keys), points) {
    for (const std::string& key : keys) {
      if (has_gradients(simulation, parse(simulation, section, {key})))
        require_gradients(simulation, section, key);
    }
  }

  Index size() const { return inputs_.size(); }

  // Fills `values` as [key][point].
  void evaluate(SimulationView& simulation, Instant time, const RowPointer& values) const {
    inputs_.sample(simulation, {states_.data()});
    const FieldArguments field{
        positions_.data(),   time,   states_.data(), inputs_.variables(), size(),
        values.in_first_row, size(), values.row};
    kernel_->launch(Queue::main, &field, size());
  }

 private:
  ExpressionField(const SimulationView& simulation, const Program& program, const Points& points)
      : kernel_(simulation.job().device().build(program, Precision::double_)),
        inputs_(simulation, points.probe, true, has_gradients(simulation, program)),
        states_(simulation.job().device(), inputs_.variables() * size()) {
    const auto reads = [&](int axis) { return program.reads_input(axis); };
    if (reads(0) || reads(1) || reads(2))
      positions_ = {simulation.job().device(), points.positions};
  }

  static Program parse(const SimulationView& simulation, const Section& section,
                       const std::vector<std::string>& keys) {
    const int dimensions = simulation.settings().dimensions;
    return parse_expressions(
        section, as_formulas(keys),
        with_coordinates(dimensions, with_gradients(dimensions, primitive_names(dimensions))));
  }

  static bool has_gradients(const SimulationView& simulation, const Program& program) {
    return program.reads_input_from(FieldArguments::time_input + 1 +
                                    simulation.discretisation().variables());
  }

  std::unique_ptr<Kernel> kernel_;
  PointValues inputs_;
  Buffer<Point> positions_;
  Buffer<double> states_;
};

}  // namespace squall
