// A flow that a section gives as expressions for its primitive variables.
#pragma once

#include <span>
#include <vector>

#include "config/expression.hpp"
#include "element/shape.hpp"

namespace squall {

class FlowExpressions {
 public:
  // The expressions may use the coordinates and t. There is a formula for each variable, and a
  // number stands in for a key that the section need not give.
  FlowExpressions(const Section& section, const std::vector<Formula>& formulas);
  FlowExpressions(const Section& section, int dimensions);

  const Program& program() const { return program_; }
  bool is_steady() const;

  // Returns [point][variable]. Refuses a state that no gas can have.
  std::vector<double> evaluate(std::span<const Point> positions, double time) const;

 private:
  Section section_;
  int dimensions_;
  Program program_;
};

}  // namespace squall
