// [soln-filter]: damps the high modes of every element.
#pragma once

#include "discretisation/register.hpp"

namespace squall {

class ModalFilter {
 public:
  ModalFilter(Device& device, const Discretisation& discretisation,
              const PerShape<ShapeStorage>& formats, const ModalFilterSettings& settings);

  void apply(const SolutionViews& solution) const;

 private:
  struct Block {
    Shape shape;
    Index count;
    Buffer<int> elements;
    Buffer<double> change;
  };

  std::vector<Block> blocks_;
  Pointwise<ApplyElementMatrix> change_;
};

}  // namespace squall
