#include "base/log.hpp"

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <string>

#include "base/errors.hpp"

namespace squall::log {
namespace {

bool muted = false;
bool output_is_kept = false;
bool transient_shown = false;

// A failure to print is no reason to stop a run.
void put(std::FILE* stream, const std::string& text) {
  std::fwrite(text.data(), 1, text.size(), stream);
  std::fflush(stream);
}

void put_line(std::FILE* stream, const std::string& prefix, std::string_view line) {
  if (transient_shown) put(stdout, "\r\033[K");
  transient_shown = false;
  put(stream, prefix + std::string(line) + '\n');
}

}  // namespace

void mute() {
  muted = true;
}

void keep_output_for_results() {
  output_is_kept = true;
}

void result(std::string_view lines) {
  put_line(stdout, "", lines);
  if (std::ferror(stdout) != 0) throw cannot_write("the results");
}

void info(std::string_view line) {
  if (!muted) put_line(output_is_kept ? stderr : stdout, "", line);
}

void warning(std::string_view line) {
  if (!muted) put_line(stderr, "warning: ", line);
}

void error(std::string_view line) {
  put_line(stderr, "error: ", line);
}

void transient(std::string_view line) {
  if (muted) return;
  put(stdout, '\r' + std::string(line) + "\033[K");
  transient_shown = true;
}

}  // namespace squall::log
