#include "parallel/device_total.hpp"

#include "parallel/device_reduction.hpp"

namespace squall {

void DeviceTotal::connect() {
  const Communicator& world = job_.world();
  if (notices_ || world.size() == 1 || job_.mpi_type() != MpiType::direct) return;
  notices_ = std::make_unique<SharedWindow>(
      world, job_.device(), world.is_root() ? 2 * sizeof(Notice) * world.size() : 0);
}

Total DeviceTotal::total() const {
  const Communicator& world = job_.world();
  if (notices_) {
    return {accumulator(),
            {notices_->on_device<Notice>(Communicator::root), world.rank(), world.size(),
             rounds_.data(), job_.transport().gives_up}};
  }
  if (world.size() > 1) {
    std::vector<Accumulator> of_all(1);
    of_all.front().add(read());
    accumulator_.upload(of_all);
  }
  return {accumulator()};
}

ReproducibleSum DeviceTotal::take() const {
  const ReproducibleSum total = read();
  clear();
  return total;
}

ReproducibleSum DeviceTotal::read() const {
  return over_ranks(job_.world(), {accumulator_.download(1).front().read()}).front();
}

}  // namespace squall
