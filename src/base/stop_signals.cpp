#include "base/stop_signals.hpp"

#include <atomic>

namespace squall {
namespace {

std::atomic<int> last_signal = 0;

void note_signal(int number) {
  if (number != SIGXFSZ) last_signal = number;
}

}  // namespace

StopSignals::StopSignals() {
  last_signal = 0;
  struct sigaction action {};
  action.sa_handler = note_signal;
  action.sa_flags = SA_RESTART;
  for (std::size_t i = 0; i < numbers.size(); ++i) sigaction(numbers[i], &action, &earlier_[i]);
}

StopSignals::~StopSignals() {
  for (std::size_t i = 0; i < numbers.size(); ++i) sigaction(numbers[i], &earlier_[i], nullptr);
}

int StopSignals::received() {
  return last_signal;
}

}  // namespace squall
