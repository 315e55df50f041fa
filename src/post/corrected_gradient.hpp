// The gradient that the scheme itself has for a solution. Unlike a polynomial's own gradient, it
// takes the jumps at faces and boundaries into account.
#pragma once

#include "post/stored_flow.hpp"

namespace squall {

// Says whether a flow is viscous, and lacks that gradient.
bool lacks_gradients(const StoredFlow& flow);

// Gives such a flow the gradient in the elements on its boundaries. A flow that cannot have it gets
// a warning and no skin friction, rather than a wrong one.
void supply_gradients(StoredFlow& flow);

}  // namespace squall
