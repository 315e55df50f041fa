// Makes the errors that the program throws.
#pragma once

#include <fmt/format.h>

#include <cerrno>
#include <utility>

#include "squall/error.hpp"

namespace squall {

template <class... Args>
Error bad_input(fmt::format_string<Args...> format, Args&&... args) {
  return {ExitCode::bad_input, fmt::format(format, std::forward<Args>(args)...)};
}

template <class... Args>
Error bad_environment(fmt::format_string<Args...> format, Args&&... args) {
  return {ExitCode::environment, fmt::format(format, std::forward<Args>(args)...)};
}

// `number` is a value of errno.
Error cannot_write(const std::string& file, int number = errno);

// Returns the exception that is being handled, as an Error.
Error current_error();

}  // namespace squall
