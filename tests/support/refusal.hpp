// Checks the errors that bad input raises.
#pragma once

#include <gmock/gmock.h>

#include <functional>

#include "squall/error.hpp"

namespace squall::test {

// Returns the message with which `action` fails, and expects the exit code `code`.
inline std::string refusal(const std::function<void()>& action,
                           ExitCode code = ExitCode::bad_input) {
  try {
    action();
  } catch (const Error& error) {
    EXPECT_EQ(error.code(), code) << error.what();
    return error.what();
  }
  ADD_FAILURE() << "nothing was refused";
  return {};
}

}  // namespace squall::test
