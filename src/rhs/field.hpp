// A field is a solution together with all that one stage leaves for the next.
#pragma once

#include "discretisation/element_scalars.hpp"
#include "discretisation/register.hpp"
#include "rhs/slots.hpp"

namespace squall {

// A spatial operator makes its own fields. The traces are those of the last stage's output, which
// between steps is `values`. Whoever changes the values otherwise must publish the traces again.
struct Field {
  Register values;

  // A stage reads the set of slots `inbox`, and fills the other one.
  Slots traces;
  int inbox;

  PerShape<Buffer<std::byte>> element_traces;  // Only the matrix path keeps element traces.

  // The minimum entropy in each element bounds the entropy filter. A zero bounds nothing.
  std::optional<ElementScalars> entropy_minima;
};

// A scheme's register 0 is the field's values, and its others are the workspace's.
inline Register& numbered_register(Field& field, Workspace& workspace, int number) {
  return number == 0 ? field.values : workspace[number - 1];
}

}  // namespace squall
