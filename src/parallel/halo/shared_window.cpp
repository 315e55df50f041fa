#include "parallel/halo/shared_window.hpp"

#include <unistd.h>

#include <cstring>

namespace squall {

// The root allocates all the segments, so that a device maps them in one piece. Each has whole
// pages, which go to the NUMA node of the rank that touches them first.
SharedWindow::SharedWindow(const Communicator& world, Device& device, std::size_t bytes,
                           const std::function<void(std::span<std::byte>)>& fill) {
  const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  std::size_t total = 0;
  for (const std::size_t size : world.allgather((bytes + page - 1) / page * page)) {
    offsets_.push_back(total);
    total += size;
  }

  const Communicator ranks = world.duplicate();
  MPI_Comm_set_errhandler(ranks.handle(), MPI_ERRORS_RETURN);
  void* base = nullptr;
  const int status =
      MPI_Win_allocate_shared(world.is_root() ? static_cast<MPI_Aint>(total + page) : 0, 1,
                              MPI_INFO_NULL, ranks.handle(), static_cast<void*>(&base), &window_);
  world.collective_try([&] {
    if (status != MPI_SUCCESS)
      throw bad_environment("MPI cannot share {} KiB of memory; is /dev/shm full?", total >> 10);
    MPI_Aint size = 0;
    int unit = 0;
    MPI_Win_shared_query(window_, Communicator::root, &size, &unit, static_cast<void*>(&base));
    std::size_t room = total + page;
    first_ = static_cast<std::byte*>(std::align(page, total, base, room));
    const std::span own(on_host<std::byte>(world.rank()), bytes);
    std::memset(own.data(), 0, bytes);
    if (fill) fill(own);
  });
  world.collective_try([&] { mapping_ = device.map(first_, total); });
}

// A rank that has failed alone must not wait for the others, so it leaves the window to MPI.
SharedWindow::~SharedWindow() {
  mapping_.reset();
  if (std::uncaught_exceptions() == 0 && !MpiSession::has_ended()) MPI_Win_free(&window_);
}

}  // namespace squall
