// Messages to the user: information on standard output, warnings and errors on standard error.
#pragma once

#include <string_view>

namespace squall::log {

// Silences information and warnings, as on every rank but the first.
void mute();

void info(std::string_view line);
void warning(std::string_view line);
void error(std::string_view line);

// A line that the next message of any kind overwrites. For terminals only.
void transient(std::string_view line);

}  // namespace squall::log
