// The filter of [soln-filter], which damps the high modes of every element.
#pragma once

#include "discretisation/discretisation.hpp"
#include "discretisation/register.hpp"
#include "settings/settings.hpp"

namespace squall {

class ModalFilter {
 public:
  ModalFilter(Device& device, const Discretisation& discretisation, const FieldLayout& layout,
              const ModalFilterSettings& settings);

  void apply(const WritableViews& solution) const;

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
