#include "solver/norms.hpp"

namespace squall {

Norms::Norms(const Job& job, Norm norm, int series, Index count)
    : norm_(norm), count_(count), tallies_(job, series, count) {
  if (!norm.is_high()) return;
  greatest_ = Buffer<double>(job.device(), series);
  raise_.emplace(job.device());
}

std::vector<double> Norms::collect(int series) const {
  std::vector<Tally> tallies = tallies_.collect(series);
  std::vector<double> norms(series, 1);
  if (raise_ || norm_.kind == Norm::Kind::greatest) {
    for (int i = 0; i < series; ++i) norms[i] = tallies[i].greatest;
  }
  if (norm_.kind == Norm::Kind::greatest) return norms;

  if (raise_) {
    greatest_.upload(norms);
    (*raise_)({norm_.power, greatest_.data(), count_, tallies_.terms()}, series * count_);
    tallies = tallies_.collect(series);
  }
  for (int i = 0; i < series; ++i) norms[i] *= std::pow(tallies[i].sum(), 1 / norm_.power);
  return norms;
}

}  // namespace squall
