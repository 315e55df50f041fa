// Messages to the user: information on standard output, warnings and errors on standard error.
#pragma once

#include <string_view>

namespace squall::log {

// Silences information and warnings, as on every rank but the first.
void mute();

// Sends information to standard error, so that a script reads only results.
void keep_output_for_results();

// Prints results on standard output, even when muted. Throws if they cannot be written.
void result(std::string_view lines);

void info(std::string_view line);
void warning(std::string_view line);
void error(std::string_view line);

// Prints a line that the next message of any kind overwrites. Use it only on a terminal.
void transient(std::string_view line);

}  // namespace squall::log
