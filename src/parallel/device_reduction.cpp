#include "parallel/device_reduction.hpp"

namespace squall {

std::vector<ReproducibleSum> over_ranks(const Communicator& world,
                                        const std::vector<ReproducibleSum>& own) {
  std::vector<ReproducibleSum> totals(own.size());
  const std::vector<ReproducibleSum> all = world.allgatherv<ReproducibleSum>(own);
  for (std::size_t i = 0; i < all.size(); ++i) totals[i % own.size()].add(all[i]);
  return totals;
}

DeviceReduction::DeviceReduction(const Job& job, int series, Index count)
    : job_(job),
      count_(count),
      terms_(job.device(), series * count),
      first_pass_(job.device()),
      later_pass_(job.device()) {
  constexpr Index fan_in = 16;
  const Index left_to_host = std::max(1, 256 / series);
  do {
    count = (count + fan_in - 1) / fan_in;
    partial_sums_.push_back(count);
    passes_.emplace_back(job.device(), series * count,
                         count > left_to_host ? Memory::device : Memory::pinned);
  } while (count > left_to_host);
}

std::vector<ReproducibleSum> DeviceReduction::collect(int series) const {
  first_pass_({terms_.data(), count_, partial_sums_[0], passes_[0].data()},
              series * partial_sums_[0]);
  for (std::size_t i = 1; i < passes_.size(); ++i) {
    later_pass_({passes_[i - 1].data(), partial_sums_[i - 1], partial_sums_[i], passes_[i].data()},
                series * partial_sums_[i]);
  }
  job_.device().synchronize(Queue::main);

  std::vector<ReproducibleSum> own(series);
  for (Index i = 0; i < series * partial_sums_.back(); ++i)
    own[i / partial_sums_.back()].add(passes_.back().data()[i]);
  return over_ranks(job_.world(), own);
}

}  // namespace squall
