#include "base/encoding.hpp"

#include <iconv.h>

#include <cstdint>

#include "base/errors.hpp"

namespace squall {
namespace {

// Converts between character sets. Returns nothing if the text is not valid in `from`.
std::optional<std::string> recoded(std::string text, const char* from, const char* to) {
  iconv_t converter = iconv_open(to, from);
  if (reinterpret_cast<std::intptr_t>(converter) == -1)
    throw bad_environment("the C library cannot convert text from {} to {}", from, to);
  std::string result(4 * text.size(), '\0');
  char* input = text.data();
  char* output = result.data();
  std::size_t unread = text.size();
  std::size_t room = result.size();
  iconv(converter, &input, &unread, &output, &room);
  iconv_close(converter);
  result.resize(result.size() - room);
  return unread == 0 ? std::optional(result) : std::nullopt;
}

}  // namespace

std::string as_utf8(std::string_view text) {
  std::string bytes(text);
  if (recoded(bytes, "UTF-8", "UTF-16LE")) return bytes;
  if (auto windows = recoded(bytes, "WINDOWS-1252", "UTF-8")) return *std::move(windows);
  return recoded(bytes, "ISO-8859-1", "UTF-8").value();
}

std::optional<std::string> from_utf16(const std::string& text) {
  return recoded(text, "UTF-16", "UTF-8");
}

}  // namespace squall
