#include "plugins/support/average_fields.hpp"

#include "base/parallel_for.hpp"

namespace squall {
namespace {

const std::string average_prefix = "avg-";
const std::string function_prefix = "fun-avg-";

}  // namespace

AverageFields::AverageFields(const Section& section)
    : averaged_(section.keys(average_prefix)),
      functions_(section.keys(function_prefix)),
      with_deviations_(section.word("std-mode", {"summary", "all"}, {}, "summary") == "all") {
  if (averaged_.empty())
    throw section.error("", "there is nothing to average; add a key such as avg-p = p");
  for (const std::string& name : names()) {
    if (name.find(',') != std::string::npos)
      throw section.error(name, "a field's name may not hold a comma");
  }
  if (functions_.empty()) return;
  std::vector<std::string> variables = averaged_;
  for (std::string& variable : variables) variable.erase(0, average_prefix.size());
  program_ = parse_expressions(section, {functions_.begin(), functions_.end()}, variables);
}

std::vector<std::string> AverageFields::names() const {
  std::vector<std::string> names = averaged_;
  names.insert(names.end(), functions_.begin(), functions_.end());
  if (!with_deviations_) return names;
  for (const std::string& key : averaged_)
    names.push_back("std-" + key.substr(average_prefix.size()));
  for (const std::string& key : functions_) names.push_back("std-" + key);
  return names;
}

std::vector<std::string> AverageFields::deviation_names() const {
  std::vector<std::string> names;
  names.reserve(averaged_.size() + functions_.size());
  for (const std::string& key : averaged_)
    names.push_back("std-" + key.substr(average_prefix.size()));
  for (const std::string& key : functions_)
    names.push_back("std-fun-" + key.substr(function_prefix.size()));
  return names;
}

// A function's deviation is sqrt(sum (df/de deviation of e)^2), by forward differences.
std::vector<double> AverageFields::evaluate(std::span<const double> means,
                                            std::span<const double> spreads) const {
  const Index averages = std::ssize(averaged_);
  const Index points = std::ssize(means) / averages;
  const Index half = (averages + std::ssize(functions_)) * points;
  std::vector<double> fields(2 * half);
  double* const deviations = fields.data() + half;
  std::copy(means.begin(), means.end(), fields.begin());
  std::copy(spreads.begin(), spreads.end(), deviations);

  const double step = std::sqrt(round_off<double>);
  const auto nudge = [&](Index at) { return step * std::max(std::abs(means[at]), step); };
  parallel_for(points, 1024, [&](Index first, Index last) {
    for (int nudged = -1; nudged < averages && !functions_.empty(); ++nudged) {
      const auto read = [&](int input, Index point, std::span<double> values) {
        Index at = input * points + first + point;
        for (double& value : values) {
          value = means[at] + (input == nudged ? nudge(at) : 0);
          ++at;
        }
      };
      program_.evaluate(
          last - first, read, [&](int output, Index point, std::span<const double> values) {
            for (const double value : values) {
              const Index at = (averages + output) * points + first + point;
              const Index input = nudged * points + first + point++;
              if (nudged < 0) {
                fields[at] = value;
              } else {
                deviations[at] = std::hypot(
                    deviations[at], (value - fields[at]) / nudge(input) * deviations[input]);
              }
            }
          });
    }
  });
  return fields;
}

}  // namespace squall
