#include "device/cuda/compile_queue.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>

#include "base/log.hpp"
#include "device/cuda/compiler.hpp"
#include "device/kernel_cache.hpp"

namespace squall::cuda {

CompileQueue::CompileQueue(int architecture, std::filesystem::path cache, int cores)
    : architecture_(architecture),
      cache_(std::move(cache)),
      has_spare_cores_(cores >= 12),
      idle_cores_(cores) {}

CompileQueue::Image CompileQueue::request(const std::string& source) {
  return images_[source] = start(source);
}

void CompileQueue::stock(const std::string& source) {
  if (has_spare_cores_ && !cache_.empty()) start(source);
}

CompileQueue::Image CompileQueue::start(const std::string& source) {
  Image& image = started_[source];
  if (image.valid()) return image;
  return image = std::async(std::launch::async, [this, source] {
           return cached(cache_, recipe_of(source, architecture_),
                         [&] { return compile_in_turn(source); });
         });
}

std::string CompileQueue::compile_in_turn(const std::string& source) {
  idle_cores_.acquire();
  const std::shared_ptr<void> turn(nullptr, [this](void* /*nothing*/) { idle_cores_.release(); });
  return compile(source, architecture_);
}

void CompileQueue::await() const {
  using namespace std::chrono_literals;
  const auto is_ready_by = [](auto deadline) {
    return [=](const auto& entry) {
      return entry.second.wait_until(deadline) == std::future_status::ready;
    };
  };
  for (bool is_first = true;; is_first = false) {
    const auto ready = std::count_if(images_.begin(), images_.end(),
                                     is_ready_by(std::chrono::steady_clock::now() + 300ms));
    if (ready == std::ssize(images_)) return;
    if (isatty(STDOUT_FILENO) != 0) {
      log::transient(fmt::format("Compiling kernels for this GPU: {} of {} are ready.", ready,
                                 images_.size()));
    } else if (is_first) {
      log::info(fmt::format("Compiling {} kernels for this GPU.", std::ssize(images_) - ready));
    }
  }
}

}  // namespace squall::cuda
