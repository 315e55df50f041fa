// The sparse matrix between the coarse modes of a whole mesh, and its exact solve on the host.
#pragma once

#include <functional>
#include <memory>

#include "newton/coarse_space.hpp"

namespace squall {

class CoarseMatrix {
 public:
  // The matrix couples the modes of elements that are at most `reach` faces apart.
  CoarseMatrix(const ElementGraph& graph, int reach, std::vector<int> first_modes);
  CoarseMatrix(const CoarseMatrix&) = delete;
  CoarseMatrix& operator=(const CoarseMatrix&) = delete;
  ~CoarseMatrix();

  // Estimates the memory that the factors will take.
  std::size_t bytes() const { return bytes_; }

  // The matrix is found from this many products.
  int probe_count() const { return plane_variables * static_cast<int>(probes_.size()); }

  // Finds the matrix from its products, and factorises it.
  void factorise(const std::function<Amplitudes(const Amplitudes&)>& multiply);

  // Returns NaNs if the matrix is singular.
  Amplitudes solve(const Amplitudes& b) const;

 private:
  struct Factors;

  // A probe takes one mode of each of some elements, no two of which are coupled to the same one.
  struct ModeProbe {
    int mode;
    std::vector<int> elements;
  };

  int mode_count(int element) const { return first_modes_[element + 1] - first_modes_[element]; }

  ElementGraph couplings_;  // Each list has its own element too, and is in the order of the rows.
  std::vector<int> column_lengths_;
  std::vector<int> first_modes_;
  std::vector<ModeProbe> probes_;
  std::vector<int> rows_;  // [mode]; this is its first row, in the order of elimination.
  std::size_t bytes_;
  std::unique_ptr<Factors> factors_;
};

}  // namespace squall
