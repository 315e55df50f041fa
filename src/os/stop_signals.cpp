#include "os/stop_signals.hpp"

#include <atomic>

namespace squall {
namespace {

std::atomic<int> last_signal = 0;

void note_signal(int number) {
  if (number != SIGXFSZ) last_signal = number;
}

}  // namespace

StopSignals::StopSignals() {
  for (const int number : {SIGTERM, SIGUSR1, SIGUSR2, SIGALRM, SIGVTALRM, SIGPWR, SIGXCPU, SIGXFSZ})
    note(number, false);
  for (const int number : {SIGHUP, SIGPIPE}) note(number, true);
}

StopSignals::~StopSignals() {
  for (const auto& [number, action] : earlier_) sigaction(number, &action, nullptr);
  last_signal = 0;
}

void StopSignals::include_interrupts() {
  note(SIGINT, true);
}

void StopSignals::note(int number, bool unless_ignored) {
  struct sigaction action {};
  sigaction(number, nullptr, &action);
  if (unless_ignored && action.sa_handler == SIG_IGN) return;
  earlier_.emplace(number, action);
  action = {};
  action.sa_handler = note_signal;
  action.sa_flags = SA_RESTART;
  sigaction(number, &action, nullptr);
}

int StopSignals::received() {
  return last_signal;
}

}  // namespace squall
