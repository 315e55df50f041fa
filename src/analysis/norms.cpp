#include "analysis/norms.hpp"

namespace squall {

Norms::Norms(const Job& job, Norm norm, int series, Index count)
    : norm_(norm), count_(count), reduction_(job, series, count) {
  if (!norm.is_high()) return;
  maxima_ = Buffer<double>(job.device(), series);
  raise_.emplace(job.device());
}

std::vector<double> Norms::collect(int series) const {
  std::vector<ReproducibleSum> totals = reduction_.collect(series);
  std::vector<double> norms(series, 1);
  if (raise_ || norm_.kind == Norm::Kind::max) {
    for (int i = 0; i < series; ++i) norms[i] = totals[i].max_abs;
  }
  if (norm_.kind == Norm::Kind::max) return norms;

  if (raise_) {
    maxima_.upload(norms);
    (*raise_)({norm_.power, maxima_.data(), count_, reduction_.terms()}, series * count_);
    totals = reduction_.collect(series);
  }
  for (int i = 0; i < series; ++i) norms[i] *= std::pow(totals[i].sum(), 1 / norm_.power);
  return norms;
}

}  // namespace squall
