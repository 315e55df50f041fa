#include "solver/flow_field.hpp"

#include "config/expression.hpp"
#include "mesh/mesh.hpp"

namespace squall {
namespace {

const std::vector<std::string> keys{"rho", "u", "v", "p"};
const std::vector<std::string> variables{"x", "y", "t"};
constexpr int time_input = 2;

}  // namespace

FlowField::FlowField(Config& config, const std::string& section)
    : section_(config.section(section)),
      program_(parse_expressions(section_, keys, variables, config.section("constants"))) {}

bool FlowField::is_steady() const {
  return !program_.reads_input(time_input);
}

std::vector<double> FlowField::evaluate(std::span<const Point> positions, double time) const {
  std::vector<double> values = program_.evaluate(positions, time);
  for (std::size_t i = 0; i < values.size(); ++i) {
    const std::string& key = keys[i % keys.size()];
    const bool must_be_positive = &key == &keys.front() || &key == &keys.back();
    if (!std::isfinite(values[i]) || (must_be_positive && values[i] <= 0)) {
      throw section_.error(key, fmt::format("is {:.6g} at {}, but must be {}", values[i],
                                            describe(positions[i / keys.size()]),
                                            must_be_positive ? "positive" : "finite"));
    }
  }
  return values;
}

}  // namespace squall
