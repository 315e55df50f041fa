// The memory in which a device keeps its progress, its attempts and the cues of its tasks.
#pragma once

#include <deque>

#include "device/buffer.hpp"
#include "integrators/step_task.hpp"

namespace squall {

class DeviceLedger {
 public:
  static constexpr Index max_attempts = 1024;

  explicit DeviceLedger(Device& device)
      : device_(device), pages_(device, 1), cues_(device, max_tasks), set_(device) {}

  Progress* progress() const { return &pages_.data()->progress; }
  const Clock* clock() const { return &progress()->clock; }

  Ledger view(bool logs_attempts) const {
    return {progress(), logs_attempts ? pages_.data()->attempts : nullptr, cues_.data(),
            static_cast<int>(tasks_.size())};
  }

  void set(const Progress& value) const { set_({progress(), value}, 1); }

  // Waits for the device, which has made at most `count` attempts since `set`, and records them.
  Progress read(Index count, IntegratorState& integrator) const {
    device_.copy(copy_.get(), pages_.data(), offsetof(Pages, attempts) + count * sizeof(Attempt));
    for (int i = 0; i < copy_->progress.attempts; ++i) integrator.record(copy_->attempts[i]);
    return copy_->progress;
  }

  // Returns null if there is no room for another task.
  StepTask* add_task(Index interval, StepTask::Work work) {
    if (tasks_.size() == max_tasks) return nullptr;
    return &tasks_.emplace_back(device_, cues_.data() + tasks_.size(), interval, std::move(work));
  }

  std::deque<StepTask>& tasks() { return tasks_; }

  Index tasks_on() const {
    return std::count_if(tasks_.begin(), tasks_.end(), std::mem_fn(&StepTask::is_on));
  }

 private:
  static constexpr std::size_t max_tasks = 32;

  struct Pages {
    Progress progress;
    Attempt attempts[max_attempts];  // NOLINT(*-avoid-c-arrays): the address is on the device.
  };

  Device& device_;
  Buffer<Pages> pages_;
  std::unique_ptr<Pages> copy_ = std::make_unique<Pages>();
  Buffer<Cue> cues_;
  std::deque<StepTask> tasks_;
  Pointwise<SetProgress> set_;
};

}  // namespace squall
