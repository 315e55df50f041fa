// Expressions of x, y, t, the primitive variables and their gradients, evaluated on the device at a
// list of points.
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
      : ExpressionField(simulation.job().device(), parse(section, keys), points) {
    for (const std::string& key : keys) {
      if (has_gradients(parse(section, {key}))) require_gradients(simulation, section, key);
    }
  }

  Index size() const { return inputs_.size(); }

  // Fills `values` as [key][point].
  void evaluate(SimulationView& simulation, Instant time, const RowPointer& values) const {
    inputs_.sample(simulation, {states_.data()});
    const FieldArguments field{positions_.data(),   time,   states_.data(), size(),
                               values.in_first_row, size(), values.row};
    kernel_->launch(Queue::main, &field, size());
  }

 private:
  ExpressionField(Device& device, const Program& program, const Points& points)
      : kernel_(device.build(program, Precision::double_)),
        inputs_(device, points.probe, true, has_gradients(program)),
        positions_(device, points.positions),
        states_(device, inputs_.variables() * size()) {}

  static Program parse(const Section& section, const std::vector<std::string>& keys) {
    return parse_expressions(section, {keys.begin(), keys.end()},
                             with_coordinates(with_gradients(primitive_names)));
  }

  static bool has_gradients(const Program& program) {
    return program.reads_input_from(FieldArguments::time_input + 1 + variable_count);
  }

  std::unique_ptr<Kernel> kernel_;
  PointValues inputs_;
  Buffer<Point> positions_;
  Buffer<double> states_;
};

}  // namespace squall
