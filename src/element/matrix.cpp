#include "element/matrix.hpp"

#include <Eigen/LU>

namespace squall {
namespace {

using Dense = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

Eigen::Map<const Dense> view(const Matrix& matrix) {
  return {matrix.values().data(), matrix.rows(), matrix.columns()};
}

Matrix from(const Dense& dense) {
  return {static_cast<std::size_t>(dense.rows()), static_cast<std::size_t>(dense.cols()), dense};
}

}  // namespace

Matrix Matrix::operator*(const Matrix& other) const {
  return from(view(*this) * view(other));
}

Matrix Matrix::transposed() const {
  return from(view(*this).transpose());
}

Matrix Matrix::inverse() const {
  return from(view(*this).inverse());
}

}  // namespace squall
