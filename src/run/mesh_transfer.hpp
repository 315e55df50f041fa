// Carries a solution from one mesh to another.
#pragma once

#include "discretisation/host_solution.hpp"

namespace squall {

// Holds a stored solution's polynomials on the elements of one shape.
struct StoredBlock {
  int order = 0;
  std::vector<Point> points;

  // Returns the states of some elements, which must ascend, as [element][point].
  std::function<std::vector<HostState>(std::span<const int> elements)> read;
};

// Evaluates a solution on the whole mesh `from` at a rank's solution points. A point takes the
// state of a solution point near it instead, if it lies outside `from` or the polynomials give no
// gas there. Returns the number of points that lie outside.
Index transfer_solution(const MeshPart& from, const PerShape<StoredBlock>& stored,
                        const Discretisation& to, HostSolution& solution);

}  // namespace squall
