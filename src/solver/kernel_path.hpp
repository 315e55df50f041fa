// A way to compute a stage on one rank.
#pragma once

#include <vector>

#include "device/buffer.hpp"
#include "kernels/stage.hpp"
#include "solver/discretisation.hpp"

namespace squall {

// Where a register keeps the values of one shape.
struct RegisterFormat {
  Index size = 0;
  std::vector<Index> element_offsets;
  std::vector<Index> entry_offsets;  // [variable][point]
};

// A stage comes in two parts, so that the halo can travel during the first.
template <class T>
class KernelPath {
 public:
  using Arguments = PerShape<StageArguments<T>>;

  virtual ~KernelPath() = default;

  virtual RegisterFormat register_format(Shape shape) const = 0;

  // The work that needs nothing from other ranks.
  virtual void begin(const Arguments& stage) = 0;

  // The rest. Returns the queue on which the outgoing halo is written.
  virtual Queue finish(const Arguments& stage) = 0;
};

}  // namespace squall
