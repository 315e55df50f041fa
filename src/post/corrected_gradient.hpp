// The gradient that the scheme itself has for a solution. Unlike a polynomial's own gradient, it
// takes the jumps at faces and boundaries into account.
#pragma once

#include "discretisation/host_solution.hpp"
#include "post/stored_flow.hpp"
#include "rhs/device_solution.hpp"

namespace squall {

// Returns what write-gradients would store, as [element][variable][axis][point]. It passes through
// `room`.
PerShape<std::vector<double>> gradient_on_host(const FlowView& flow,
                                               const Discretisation& discretisation,
                                               HostSolution& room);

// Says whether a flow is viscous, and was read without that gradient.
bool lacks_gradients(const StoredFlow& flow);

// Gives that gradient to a viscous flow that was read without it from `solution`. A flow that
// cannot have it gets a warning and no skin friction, rather than a wrong one.
void supply_gradients(StoredFlow& flow, const std::filesystem::path& solution, bool force);

}  // namespace squall
