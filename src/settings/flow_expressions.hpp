// A flow that a section gives as expressions for rho, u, v and p.
#pragma once

#include <span>
#include <vector>

#include "config/expression.hpp"
#include "element/shape.hpp"

namespace squall {

class FlowExpressions {
 public:
  // The expressions may use x, y and t. A number stands in for a key that the section need not
  // give.
  explicit FlowExpressions(const Section& section,
                           const std::vector<Formula>& formulas = {"rho", "u", "v", "p"});

  const Program& program() const { return program_; }
  bool is_steady() const;

  // Returns [point][rho, u, v, p]. Refuses a state that no gas can have.
  std::vector<double> evaluate(std::span<const Point> positions, double time) const;

 private:
  Section section_;
  Program program_;
};

}  // namespace squall
