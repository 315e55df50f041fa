#include "settings/flow_expressions.hpp"

#include "kernels/field.hpp"
#include "settings/variables.hpp"

namespace squall {

FlowExpressions::FlowExpressions(const Section& section, const std::vector<Formula>& formulas)
    : section_(section),
      dimensions_(static_cast<int>(formulas.size()) - 2),
      program_(parse_expressions(section, formulas, with_coordinates(dimensions_))) {}

FlowExpressions::FlowExpressions(const Section& section, int dimensions)
    : FlowExpressions(section, as_formulas(primitive_names(dimensions))) {}

bool FlowExpressions::is_steady() const {
  return !program_.reads_input(FieldArguments::time_input);
}

std::vector<double> FlowExpressions::evaluate(std::span<const Point> positions, double time) const {
  const Variables keys = primitive_names(dimensions_);
  std::vector<double> values = program_.evaluate(positions, time);
  for (std::size_t i = 0; i < values.size(); ++i) {
    const std::string& key = keys[i % keys.size()];
    if (const auto bound = unmet_bound(key, values[i]))
      throw section_.error(key,
                           fmt::format("is {:.6g} at {}, but must be {}", values[i],
                                       describe(positions[i / keys.size()], dimensions_), *bound));
  }
  return values;
}

}  // namespace squall
