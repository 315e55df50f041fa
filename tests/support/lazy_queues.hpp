// A GPU's two queues, on the host.
//
// Work runs as late as the waits allow, so a missing wait changes the result.
#pragma once

#include <array>
#include <deque>
#include <stdexcept>
#include <utility>

#include "device/device.hpp"
#include "kernels/intrinsics.hpp"

namespace squall::test {

class LazyQueues {
 public:
  using Work = std::function<void()>;

  void push(Queue queue, Work work) {
    if (!recording_) return of(queue).pending.push_back(std::move(work));
    if (queue != Queue::main) throw std::logic_error("a graph has only the main queue");
    recording_->push_back(std::move(work));
  }

  // Returns how much work the queue has been given so far.
  Index end(Queue queue) { return of(queue).begun + std::ssize(of(queue).pending); }

  void run_to(Queue queue, Index end) {
    if (recording_) throw std::logic_error("the host may not wait while a graph is recorded");
    for (Line& line = of(queue); line.begun < end;) {
      const Work work = std::move(line.pending.front());
      line.pending.pop_front();
      ++line.begun;
      work();
    }
  }

  // Returns what `work` would have put on the main queue.
  std::vector<Work> record(const Work& work) {
    recording_.emplace();
    work();
    return *std::exchange(recording_, std::nullopt);
  }

 private:
  struct Line {
    std::deque<Work> pending;
    Index begun = 0;
  };

  Line& of(Queue queue) { return lines_[static_cast<int>(queue)]; }

  std::array<Line, 2> lines_;
  std::optional<std::vector<Work>> recording_;
};

class LazyEvent final : public Event {
 public:
  explicit LazyEvent(LazyQueues& queues) : queues_(queues) {}

  void record(Queue queue) override { mark_ = {queue, queues_.end(queue)}; }
  void synchronize() override { queues_.run_to(mark_.first, mark_.second); }
  void enqueue_wait(Queue queue) override {
    queues_.push(queue,
                 [&queues = queues_, mark = mark_] { queues.run_to(mark.first, mark.second); });
  }

 private:
  LazyQueues& queues_;
  std::pair<Queue, Index> mark_{Queue::main, 0};
};

// As on a GPU, a launch takes a copy of its arguments.
class LazyKernel final : public Kernel {
 public:
  LazyKernel(LazyQueues& queues, std::unique_ptr<Kernel> kernel, std::size_t argument_bytes,
             const int* const& guard)
      : queues_(queues),
        kernel_(std::move(kernel)),
        argument_bytes_(argument_bytes),
        guard_(guard) {}

  void launch(Queue queue, const void* arguments, Index count) override {
    const auto* first = static_cast<const std::byte*>(arguments);
    queues_.push(queue, [kernel = kernel_, copy = std::vector(first, first + argument_bytes_),
                         queue, count, guard = guard_] {
      if (!is_called_off(guard)) kernel->launch(queue, copy.data(), count);
    });
  }

 private:
  LazyQueues& queues_;
  std::shared_ptr<Kernel> kernel_;
  std::size_t argument_bytes_;
  const int* const& guard_;
};

}  // namespace squall::test
