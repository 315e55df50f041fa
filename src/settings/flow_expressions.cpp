#include "settings/flow_expressions.hpp"

#include "kernels/field.hpp"
#include "mesh/mesh.hpp"
#include "settings/settings.hpp"

namespace squall {

FlowExpressions::FlowExpressions(const Section& section, const std::vector<Formula>& formulas)
    : section_(section), program_(parse_expressions(section, formulas, with_coordinates({}))) {}

bool FlowExpressions::is_steady() const {
  return !program_.reads_input(FieldArguments::time_input);
}

std::vector<double> FlowExpressions::evaluate(std::span<const Point> positions, double time) const {
  const std::vector<std::string>& keys = primitive_names;
  std::vector<double> values = program_.evaluate(positions, time);
  for (std::size_t i = 0; i < values.size(); ++i) {
    const std::string& key = keys[i % keys.size()];
    const bool must_be_positive = key == "rho" || key == "p";
    if (!std::isfinite(values[i]) || (must_be_positive && values[i] <= 0)) {
      throw section_.error(key, fmt::format("is {:.6g} at {}, but must be {}", values[i],
                                            describe(positions[i / keys.size()]),
                                            must_be_positive ? "positive" : "finite"));
    }
  }
  return values;
}

}  // namespace squall
