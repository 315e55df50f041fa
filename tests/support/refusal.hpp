// Checks the errors that bad input raises.
#pragma once

#include <gmock/gmock.h>

#include <functional>

#include "squall/error.hpp"

namespace squall::test {

// The message with which `action` fails; it must do so with `code`.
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
