#include "parallel/halo/rank_watch.hpp"

#include <pthread.h>

#include <cerrno>

#include "base/log.hpp"

namespace squall {
namespace {

constexpr std::chrono::milliseconds watch_interval(200);

struct LifeSign {
  pthread_mutex_t mutex;
  int is_reported;  // Only the root's is used. The first rank to find a death sets it.
};

void make_life_sign(std::span<std::byte> segment) {
  pthread_mutexattr_t attributes;
  pthread_mutexattr_init(&attributes);
  pthread_mutexattr_setpshared(&attributes, PTHREAD_PROCESS_SHARED);
  pthread_mutexattr_setrobust(&attributes, PTHREAD_MUTEX_ROBUST);
  pthread_mutex_init(&reinterpret_cast<LifeSign*>(segment.data())->mutex, &attributes);
  pthread_mutexattr_destroy(&attributes);
}

bool has_died(LifeSign& sign) {
  const int status = pthread_mutex_trylock(&sign.mutex);
  if (status == 0) pthread_mutex_unlock(&sign.mutex);
  return status == EOWNERDEAD;
}

}  // namespace

RankWatch::RankWatch(const Communicator& world, Device& device)
    : rank_(world.rank()),
      ranks_(world.size()),
      gives_up_(device, 1, Memory::pinned),
      window_(world, device, sizeof(LifeSign), make_life_sign) {
  std::promise<void> has_begun;
  const std::future<void> beginning = has_begun.get_future();
  thread_ = std::thread(&RankWatch::watch, this, std::move(has_begun), must_end_.get_future());
  beginning.wait();
}

RankWatch::~RankWatch() {
  must_end_.set_value();
  thread_.join();
}

void RankWatch::give_up() const {
  std::atomic_ref(*gives_up_.data()).store(1);
}

void RankWatch::watch(std::promise<void> has_begun, const std::future<void>& must_end) const {
  LifeSign& own = *window_.on_host<LifeSign>(rank_);
  pthread_mutex_lock(&own.mutex);
  has_begun.set_value();
  while (must_end.wait_for(watch_interval) == std::future_status::timeout) {
    if (is_reported().load() != 0) end_process();
    for (int rank = 0; rank < ranks_; ++rank) {
      if (rank == rank_ || !has_died(*window_.on_host<LifeSign>(rank))) continue;
      if (is_reported().exchange(1) == 0)
        log::error(fmt::format("rank {} has died; restart from the last solution", rank));
      end_process();
    }
  }
  pthread_mutex_unlock(&own.mutex);
}

std::atomic_ref<int> RankWatch::is_reported() const {
  return std::atomic_ref(window_.on_host<LifeSign>(Communicator::root)->is_reported);
}

// Nothing can be saved, since every file needs all the ranks. The pause lets the kernels end.
void RankWatch::end_process() const {
  give_up();
  std::this_thread::sleep_for(watch_interval);
  std::_Exit(static_cast<int>(ExitCode::environment));
}

}  // namespace squall
