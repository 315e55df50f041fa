#include "newton/coarse_matrix.hpp"

#include <Eigen/SparseLU>
#include <map>

#include "os/subnormals.hpp"

namespace squall {

struct CoarseMatrix::Factors
    : Eigen::SparseLU<Eigen::SparseMatrix<float>, Eigen::NaturalOrdering<int>> {};

CoarseMatrix::CoarseMatrix(const ElementGraph& graph, int reach, std::vector<int> first_modes)
    : couplings_(widened(graph, reach)),
      first_modes_(std::move(first_modes)),
      rows_(first_modes_.back()),
      factors_(std::make_unique<Factors>()) {
  std::vector<int> sizes;
  std::map<std::pair<int, int>, std::vector<int>> probed;
  for (const int colour : colouring(graph, 2 * reach)) {
    const auto element = static_cast<int>(sizes.size());
    sizes.push_back(mode_count(element));
    for (int mode = 0; mode < sizes.back(); ++mode) probed[{mode, colour}].push_back(element);
  }
  for (auto& [key, elements] : probed) probes_.push_back({key.first, std::move(elements)});

  const std::vector<int> order = nested_dissection(couplings_, sizes);
  int row = 0;
  for (const int element : order) {
    for (int mode = first_modes_[element]; mode < first_modes_[element + 1]; ++mode)
      rows_[mode] = std::exchange(row, row + plane_variables);
  }

  const Index factor_blocks = entries_after_fill(couplings_, sizes, order);

  // A column is filled fastest from the top down.
  Index blocks = 0;
  for (const int element : order) {
    std::vector<int>& coupled = couplings_[element];
    coupled.push_back(element);
    std::ranges::sort(coupled, {}, [&](int other) { return rows_[first_modes_[other]]; });
    int modes = 0;
    for (const int other : coupled) modes += sizes[other];
    column_lengths_.insert(column_lengths_.end(), plane_variables * sizes[element],
                           plane_variables * modes);
    blocks += Index{sizes[element]} * modes;
  }

  // Eigen keeps an index with most entries of the factors, and several copies of the matrix.
  constexpr Index block_entries = Index{plane_variables} * plane_variables;
  const Index factor_entries = block_entries * factor_blocks;
  bytes_ = 8 * factor_entries + 24 * block_entries * blocks;
  if (factor_entries > std::numeric_limits<int>::max()) {
    throw bad_input(
        "the mesh is too large for controller = steady: its exact solve would have {:.2g} entries, "
        "and the limit is 2.1e+09. Use controller = local-cfl, or fewer elements at a higher order",
        static_cast<double>(factor_entries));
  }

  // Pivots stay on the diagonal unless they are tiny, for others would add to the fill.
  factors_->isSymmetric(true);
  factors_->setPivotThreshold(1e-3F);
}

CoarseMatrix::~CoarseMatrix() = default;

void CoarseMatrix::factorise(const std::function<Amplitudes(const Amplitudes&)>& multiply) {
  const Index size = plane_variables * std::ssize(rows_);
  Eigen::SparseMatrix<float> matrix(size, size);
  matrix.reserve(column_lengths_);
  for (const auto& [mode, elements] : probes_) {
    for (int variable = 0; variable < plane_variables; ++variable) {
      Amplitudes x(rows_.size());
      for (const int element : elements) x[first_modes_[element] + mode][variable] = 1;
      const Amplitudes y = multiply(x);
      for (const int element : elements) {
        const int column = rows_[first_modes_[element] + mode] + variable;
        for (const int other : couplings_[element]) {
          for (int i = first_modes_[other]; i < first_modes_[other + 1]; ++i) {
            for (int k = 0; k < plane_variables; ++k) matrix.insert(rows_[i] + k, column) = y[i][k];
          }
        }
      }
    }
  }
  matrix.makeCompressed();
  // The fill between distant elements decays through the whole range of a float.
  without_subnormals([&] { factors_->compute(matrix); });
}

Amplitudes CoarseMatrix::solve(const Amplitudes& b) const {
  if (factors_->info() != Eigen::Success) return Amplitudes(b.size(), NAN * State<float>{});
  Eigen::VectorXf ordered(plane_variables * b.size());
  for (std::size_t i = 0; i < b.size(); ++i) store_state(ordered.data() + rows_[i], 1, b[i]);
  Eigen::VectorXf solution;
  without_subnormals([&] { solution = factors_->solve(ordered); });
  Amplitudes x;
  x.reserve(b.size());
  for (const int row : rows_) x.push_back(load_state(solution.data() + row, 1));
  return x;
}

}  // namespace squall
