#include "config/program.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace squall {
namespace {

template <class Function>
constexpr Operation unary(std::string_view name, Function /*stateless*/) {
  return {name, 1, [](std::size_t count, const double* a, const double* /*b*/, double* result) {
            std::transform(a, a + count, result, Function{});
          }};
}

template <class Function>
constexpr Operation binary(std::string_view name, Function /*stateless*/) {
  return {name, 2, [](std::size_t count, const double* a, const double* b, double* result) {
            std::transform(a, a + count, b, result, Function{});
          }};
}

#define SQUALL_UNARY(name) unary(#name, [](double a) { return std::name(a); })
#define SQUALL_BINARY(name) binary(#name, [](double a, double b) { return std::name(a, b); })

const std::array operations{
    binary("+", std::plus{}),    binary("-", std::minus{}), binary("*", std::multiplies{}),
    binary("/", std::divides{}), SQUALL_BINARY(pow),        SQUALL_BINARY(atan2),
    SQUALL_BINARY(fmin),         SQUALL_BINARY(fmax),       SQUALL_BINARY(fmod),
    SQUALL_BINARY(fdim),         SQUALL_BINARY(remainder),  SQUALL_BINARY(hypot),
    SQUALL_BINARY(copysign),     SQUALL_UNARY(fabs),        SQUALL_UNARY(sqrt),
    SQUALL_UNARY(cbrt),          SQUALL_UNARY(exp),         SQUALL_UNARY(exp2),
    SQUALL_UNARY(expm1),         SQUALL_UNARY(log),         SQUALL_UNARY(log2),
    SQUALL_UNARY(log10),         SQUALL_UNARY(log1p),       SQUALL_UNARY(sin),
    SQUALL_UNARY(cos),           SQUALL_UNARY(tan),         SQUALL_UNARY(asin),
    SQUALL_UNARY(acos),          SQUALL_UNARY(atan),        SQUALL_UNARY(sinh),
    SQUALL_UNARY(cosh),          SQUALL_UNARY(tanh),        SQUALL_UNARY(asinh),
    SQUALL_UNARY(acosh),         SQUALL_UNARY(atanh),       SQUALL_UNARY(erf),
    SQUALL_UNARY(erfc),          SQUALL_UNARY(tgamma),      SQUALL_UNARY(floor),
    SQUALL_UNARY(ceil),          SQUALL_UNARY(round),       SQUALL_UNARY(rint),
    SQUALL_UNARY(trunc),
};

}  // namespace

const Operation* find_operation(std::string_view name) {
  const auto* found = std::find_if(operations.begin(), operations.end(),
                                   [&](const Operation& known) { return known.name == name; });
  return found == operations.end() ? nullptr : found;
}

std::span<const Operation> all_operations() {
  return operations;
}

Program::Value Program::constant(double number) {
  return append({.constant = number});
}

Program::Value Program::input(int index) {
  return append({.input = index});
}

bool Program::is_constant(Value value) const {
  return instructions_[value].operation == nullptr && instructions_[value].input < 0;
}

Program::Value Program::tunable_constant(double number) {
  return append({.constant = number, .is_tunable = true});
}

Program::Value Program::apply(const Operation& operation, Value a, Value b) {
  if (!is_constant(a) || !is_constant(b)) return append({&operation, a, b});
  double result = 0;
  operation.apply(1, &instructions_[a].constant, &instructions_[b].constant, &result);
  return append({.constant = result,
                 .is_tunable = instructions_[a].is_tunable || instructions_[b].is_tunable});
}

Program::Key Program::key_of(const Instruction& instruction) {
  const auto& [operation, a, b, input, constant, is_tunable] = instruction;
  return {operation, a, b, input, std::bit_cast<std::uint64_t>(constant)};
}

Program::Value Program::append(const Instruction& instruction) {
  const auto next = static_cast<Value>(instructions_.size());
  const Value value =
      instruction.is_tunable ? next : known_.try_emplace(key_of(instruction), next).first->second;
  if (value == next) instructions_.push_back(instruction);
  return value;
}

void Program::truncate(std::size_t size) {
  for (; instructions_.size() > size; instructions_.pop_back()) {
    if (!instructions_.back().is_tunable) known_.erase(key_of(instructions_.back()));
  }
}

bool Program::is_zero(int output) const {
  return is_constant(outputs_[output]) && instructions_[outputs_[output]].constant == 0;
}

std::vector<double> Program::constants() const {
  std::vector<double> values(instructions_.size());
  std::ranges::transform(instructions_, values.begin(), &Instruction::constant);
  return values;
}

bool Program::reads_input(int index) const {
  return std::any_of(instructions_.begin(), instructions_.end(),
                     [&](const Instruction& instruction) { return instruction.input == index; });
}

bool Program::reads_input_from(int index) const {
  return std::any_of(instructions_.begin(), instructions_.end(),
                     [&](const Instruction& instruction) { return instruction.input >= index; });
}

void Program::evaluate(Index points, const std::function<void(int, Index, std::span<double>)>& read,
                       const std::function<void(int, Index, std::span<const double>)>& write,
                       const double* constants) const {
  constexpr Index batch = 64;  // This many points amortise the dispatch of each operation.
  std::vector<std::array<double, batch>> values(instructions_.size());
  for (Index first = 0; first < points; first += batch) {
    const std::size_t count = std::min(batch, points - first);
    for (std::size_t i = 0; i < instructions_.size(); ++i) {
      const auto& [operation, a, b, input, constant, is_tunable] = instructions_[i];
      if (operation != nullptr) {
        operation->apply(count, values[a].data(), values[b].data(), values[i].data());
      } else if (input >= 0) {
        read(input, first, {values[i].data(), count});
      } else if (first == 0) {
        values[i].fill(constants != nullptr ? constants[i] : constant);
      }
    }
    for (int i = 0; i < std::ssize(outputs_); ++i)
      write(i, first, {values[outputs_[i]].data(), count});
  }
}

std::vector<double> Program::evaluate(std::span<const Point> positions, double time) const {
  std::vector<double> results(positions.size() * outputs_.size());
  evaluate(
      std::ssize(positions),
      [&](int input, Index point, std::span<double> values) {
        for (double& value : values) {
          const auto [x, y, z] = positions[point++];
          value = std::array{x, y, z, time}[input];
        }
      },
      [&](int output, Index point, std::span<const double> values) {
        for (const double value : values) results[point++ * outputs_.size() + output] = value;
      });
  return results;
}

}  // namespace squall
