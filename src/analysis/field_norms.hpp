// Norms of each variable of a field over all the solution points, unweighted.
#pragma once

#include "analysis/norms.hpp"
#include "discretisation/register.hpp"
#include "partition/mesh_part.hpp"

namespace squall {

class FieldNorms {
 public:
  // Reserves room for the norms of `rows` fields.
  FieldNorms(const Job& job, const MeshPart& part, const FieldLayout& layout, Norm norm, int rows);

  void record(const SolutionViews& field, const Moment& moment) const;

  // Returns the norms as [row][variable], and waits for the device. Collective.
  std::vector<double> collect(int rows) const { return norms_.collect(rows * variables()); }

 private:
  int variables() const { return variables_in(part_.dimensions()); }

  const MeshPart& part_;
  PerShape<Buffer<int>> elements_;
  Norms norms_;
  Pointwise<ElementNorms> kernel_;
};

}  // namespace squall
