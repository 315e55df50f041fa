// Small dense matrices. Eigen does the algebra, but only in matrix.cpp, because its headers are
// slow to compile.
#pragma once

#include <cstddef>
#include <numeric>
#include <vector>

namespace squall {

class Matrix {
 public:
  Matrix() = default;

  // `entry(row, column)` gives each value.
  template <class Entry>
  Matrix(std::size_t rows, std::size_t columns, const Entry& entry)
      : rows_(static_cast<int>(rows)), columns_(static_cast<int>(columns)) {
    values_.reserve(rows * columns);
    for (int row = 0; row < rows_; ++row) {
      for (int column = 0; column < columns_; ++column) values_.push_back(entry(row, column));
    }
  }

  int rows() const { return rows_; }
  int columns() const { return columns_; }
  double operator()(int row, int column) const { return values_[row * columns_ + column]; }

  // The values are in row-major order.
  const std::vector<double>& values() const { return values_; }

  double row_times(int row, const double* vector) const {
    return std::inner_product(vector, vector + columns_, &values_[row * columns_], 0.0);
  }

  Matrix operator*(const Matrix& other) const;
  Matrix transposed() const;
  Matrix inverse() const;

 private:
  int rows_ = 0;
  int columns_ = 0;
  std::vector<double> values_;
};

}  // namespace squall
