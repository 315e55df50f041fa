// The signals by which a scheduler asks a job to stop.
#pragma once

#include <array>
#include <csignal>

namespace squall {

// While this exists, SIGTERM and SIGUSR1 are only noted, and a file that passes its size limit
// fails to grow rather than ending the process.
class StopSignals {
 public:
  StopSignals();
  StopSignals(const StopSignals&) = delete;
  StopSignals& operator=(const StopSignals&) = delete;
  ~StopSignals();

  // The last to have arrived, or 0.
  static int received();

 private:
  static constexpr std::array numbers{SIGTERM, SIGUSR1, SIGXFSZ};

  std::array<struct sigaction, numbers.size()> earlier_{};
};

}  // namespace squall
