// The fields of a time-average file, from the moments of the averaged expressions.
#pragma once

#include <span>

#include "config/expression.hpp"

namespace squall {

class AverageFields {
 public:
  // Reads the avg-* and fun-avg-* keys, and std-mode.
  explicit AverageFields(const Section& section);

  const std::vector<std::string>& averaged() const { return averaged_; }

  // Returns the file's field names: the means and functions, then perhaps a deviation for each.
  std::vector<std::string> names() const;

  // Returns the name of each mean's and function's deviation, as /stats has it after max- or avg-.
  std::vector<std::string> deviation_names() const;

  // Takes the means and standard deviations as [average][point], and returns every mean, function
  // and deviation as [field][point].
  std::vector<double> evaluate(std::span<const double> means,
                               std::span<const double> spreads) const;

 private:
  std::vector<std::string> averaged_;
  std::vector<std::string> functions_;
  Program program_;
  bool with_deviations_;
};

}  // namespace squall
