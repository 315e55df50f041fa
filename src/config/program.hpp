// Arithmetic that has been parsed: a list of operations, each on the results of earlier ones.
// Nothing of the user's text is left in it, so it is safe to turn into device code.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string_view>
#include <tuple>
#include <vector>

#include "base/point.hpp"

namespace squall {

struct Operation {
  std::string_view name;  // The name is that of a C operator or of a function in <math.h>.
  int arity;
  void (*apply)(std::size_t count, const double* a, const double* b, double* result);
};

// Returns null if there is no operation of that name.
const Operation* find_operation(std::string_view name);
std::span<const Operation> all_operations();

class Program {
 public:
  using Value = int;  // A value is the index of the instruction that computes it.

  struct Instruction {
    const Operation* operation = nullptr;  // This is null for an input or a constant.
    Value a = 0;
    Value b = 0;
    int input = -1;
    double constant = 0;
    bool is_tunable = false;  // The constant comes from a named one, which a run may change.
  };

  // Building a program folds constants and reuses what has been computed already.
  Value constant(double number);
  Value input(int index);

  // Tunable constants are never merged, so their values have no effect on the form of the program.
  Value tunable_constant(double number);
  Value apply(const Operation& operation, Value a, Value b);

  // Drops the instructions from number `size` on.
  void truncate(std::size_t size);

  void add_output(Value value) { outputs_.push_back(value); }

  const std::vector<Instruction>& instructions() const { return instructions_; }
  const std::vector<Value>& outputs() const { return outputs_; }
  bool is_constant(Value value) const;
  bool is_zero(int output) const;

  // `constants` has an entry for each instruction. A program of the same form can take them over.
  std::vector<double> constants() const;
  bool reads_input(int index) const;
  bool reads_input_from(int index) const;  // Any input from `index` upwards counts.

  // Evaluates the program at `points` points, in batches. read(input, first, values) fills in an
  // input's values from point `first` on, and write(output, first, values) takes an output's.
  // Any `constants` replace the program's own.
  void evaluate(Index points, const std::function<void(int, Index, std::span<double>)>& read,
                const std::function<void(int, Index, std::span<const double>)>& write,
                const double* constants = nullptr) const;

  // Evaluates the program with the inputs x, y, z and t. The result is [point][output].
  std::vector<double> evaluate(std::span<const Point> positions, double time) const;

 private:
  using Key = std::tuple<const Operation*, Value, Value, int, std::uint64_t>;

  static Key key_of(const Instruction& instruction);
  Value append(const Instruction& instruction);

  std::vector<Instruction> instructions_;
  std::vector<Value> outputs_;
  std::map<Key, Value> known_;
};

}  // namespace squall
