#include "parallel/device_total.hpp"

#include "parallel/device_reduction.hpp"

namespace squall {
namespace {

// A thread adds about as many terms as a lane will add partial sums, which takes the least time.
// It loads them eight at a time.
Index warps_for(Index count, int warp_size) {
  const double terms_per_thread = 8 * std::ceil(std::sqrt(static_cast<double>(count)) / 160);
  return count == 0 ? 1 : (count - 1) / static_cast<Index>(terms_per_thread * warp_size) + 1;
}

}  // namespace

DeviceTotal::DeviceTotal(const Job& job, Index count)
    : job_(job),
      count_(count),
      warps_(warps_for(count, job.device().warp_size())),
      terms_(job.device(), count),
      partial_sums_(job.device(), warps_),
      rounds_(job.device(), 1),
      add_(job.device()) {}

void DeviceTotal::connect() {
  const Communicator& world = job_.world();
  if (notices_ || world.size() == 1 || job_.mpi_type() != MpiType::direct) return;
  notices_.emplace(world, job_.device(), world.is_root() ? 2 * sizeof(Notice) * world.size() : 0);
}

void DeviceTotal::add_up() const {
  const Index threads = warps_ * job_.device().warp_size();
  add_({{terms_.data(), count_, threads, partial_sums_.data()}}, threads);
}

Total DeviceTotal::total() const {
  const Communicator& world = job_.world();
  if (world.size() == 1) return {partial_sums_.data(), warps_};
  if (notices_) {
    return {partial_sums_.data(),
            warps_,
            {notices_->on_device<Notice>(Communicator::root), world.rank(), world.size(),
             rounds_.data(), job_.transport().gives_up}};
  }
  partial_sums_.upload({collect()});
  return {partial_sums_.data(), 1};
}

ReproducibleSum DeviceTotal::collect() const {
  ReproducibleSum own;
  for (const ReproducibleSum& part : partial_sums_.download(warps_)) own.add(part);
  return over_ranks(job_.world(), {own}).front();
}

}  // namespace squall
