// How Squall reports failure.
#pragma once

#include <stdexcept>
#include <string>

namespace squall {

enum class ExitCode {
  done = 0,
  bad_input = 2,
  diverged = 3,
  environment = 4,
  not_converged = 5,
  checkpointed = 75,
};

// The message is written for the user: it says where the fault is and what to do about it.
class Error : public std::runtime_error {
 public:
  Error(ExitCode code, const std::string& message);

  ExitCode code() const noexcept;

 private:
  ExitCode code_;
};

}  // namespace squall
