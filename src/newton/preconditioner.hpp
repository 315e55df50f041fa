// An approximate inverse of the Jacobian, on two levels (Persson and Peraire, SIAM J. Sci. Comput.
// 30 (2008), 2709-2733). An exact solve in the coarse space carries information across the mesh,
// and block Gauss-Seidel then corrects each element, a colour at a time.
#pragma once

#include "newton/coarse_matrix.hpp"
#include "newton/jacobian.hpp"
#include "newton/vector_space.hpp"

namespace squall {

class Preconditioner {
 public:
  Preconditioner(const Job& job, const Discretisation& discretisation, const Unknowns& unknowns,
                 const CoarseSpace& coarse, const VectorSpace& space, Jacobian& jacobian);

  // Inverts the diagonal blocks and the coarse matrix of the Jacobian as it is now. The field must
  // be U. Collective.
  void update();

  // Finds an x for which A x is roughly b, and sets defect = b - A x. The norm of b is 1.
  // Collective.
  void apply(const float* b, float* x, float* defect);

  // The root keeps the coarse matrix on the host.
  std::size_t host_bytes() const { return matrix_ ? matrix_->bytes() : 0; }

 private:
  Amplitudes multiply_coarse(const Amplitudes& x);
  void relax(const Batches& colour, const float* b, float* x, float* defect);

  const Job& job_;
  const Unknowns& unknowns_;
  const CoarseSpace& coarse_;
  const VectorSpace& space_;
  Jacobian& jacobian_;
  int sweeps_;
  std::optional<CoarseMatrix> matrix_;

  PerShape<Buffer<float>> entries_;
  PerShape<Blocks> inverses_{};  // These are the inverses of the diagonal blocks.
  Buffer<std::byte> scratch_;
  Buffer<float> probe_;
  Buffer<float> response_;
  Pointwise<AddBlockProducts> add_products_;
};

}  // namespace squall
