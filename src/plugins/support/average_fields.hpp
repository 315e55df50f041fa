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

  // Those in the file: the means and functions, then perhaps a deviation for each.
  std::vector<std::string> names() const;

  // Of each mean and function, as /stats names it after max- or avg-.
  std::vector<std::string> deviation_names() const;

  // From the means and standard deviations, [average][point], to every mean, function and
  // deviation, [field][point].
  std::vector<double> evaluate(std::span<const double> means,
                               std::span<const double> spreads) const;

 private:
  std::vector<std::string> averaged_;
  std::vector<std::string> functions_;
  Program program_;
  bool with_deviations_;
};

}  // namespace squall
