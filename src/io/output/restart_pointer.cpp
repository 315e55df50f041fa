#include "io/output/restart_pointer.hpp"

namespace squall {

void RestartPointer::follow(Destination& solution) {
  solution.on_commit = [this, number = ++followed_, name = solution.path.lexically_normal()] {
    const std::scoped_lock lock(mutex_);
    if (number < named_) return;
    write_lines(file_, name);
    named_ = number;
  };
}

void RestartPointer::withdraw() {
  const std::scoped_lock lock(mutex_);
  std::error_code ignored;
  if (named_ > 0) std::filesystem::remove(file_, ignored);
}

}  // namespace squall
