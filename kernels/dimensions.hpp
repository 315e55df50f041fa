// The dimension is a constant in a kernel, but a value on the host.
#pragma once

#include "kernels/physics/number.hpp"

namespace squall {

// A pointwise kernel that depends on the dimension has a member at<Dim>(index) in place of a call
// operator. Its arguments are the same in any dimension.
template <class Arguments, int Dim>
struct InDimensions : Arguments {
  SQUALL_INLINE void operator()(Index i) const { Arguments::template at<Dim>(i); }
};

}  // namespace squall
