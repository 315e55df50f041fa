// Runs other programs, without a shell.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace squall {

// Splits at white space that is not in quotes or after a backslash; nothing else is special. Throws
// std::invalid_argument if a quote is left open.
std::vector<std::string> split_words(std::string_view command);

// The reverse, quoted so that a shell too would read the same words.
std::string join_words(const std::vector<std::string>& words);

// Whether the program is one that could be started, by its path or on the PATH.
bool is_program(const std::string& name);

// Waits for the program. If it could not start or did not succeed, says what happened.
// It does not see the variables of MPI's launcher.
std::optional<std::string> run_program(std::vector<std::string> words);

struct ProgramResult {
  std::optional<std::string> failure;
  int status = -1;
  std::string output = {};  // on both streams
};

// The same, but with the whole environment.
ProgramResult capture_program(std::vector<std::string> words);

}  // namespace squall
