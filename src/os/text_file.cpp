#include "os/text_file.hpp"

#include <array>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <iostream>

#include "base/encoding.hpp"
#include "base/errors.hpp"

namespace squall {

void require_uncompressed(std::string_view start, const std::string& name) {
  constexpr std::array<std::array<std::string_view, 2>, 8> unpackers{
      {{"\xFD\x37zXZ", "xz -dc"},
       {"\x1F\x8B", "gzip -dc"},
       {"BZh", "bzip2 -dc"},
       {"\x28\xB5\x2F\xFD", "zstd -dc"},
       {std::string_view("\x5D\0\0", 3), "xz -dc"},
       {"\x04\x22\x4D\x18", "lz4 -dc"},
       {"7z\xBC\xAF", "7z x"},
       {"PK\x03\x04", "unzip -p"}}};
  for (const auto& [magic, command] : unpackers) {
    if (start.starts_with(magic))
      throw bad_input("{}: the file is compressed; unpack it first, as with {}", name, command);
  }
}

std::string input_name(const std::filesystem::path& path) {
  return path == "-" ? "standard input" : path.string();
}

std::string read_text_file(const std::filesystem::path& path, std::size_t max_bytes) {
  const std::string name = input_name(path);
  const auto require_fit = [&](std::uintmax_t bytes) {
    if (bytes <= max_bytes) return;
    throw bad_input(
        "{}: the file is larger than the limit of {} MiB for its kind; is it the right one?", name,
        max_bytes >> 20);
  };
  std::error_code has_no_size;  // A pipe has no size.
  const std::uintmax_t size = std::filesystem::file_size(path, has_no_size);
  if (!has_no_size) require_fit(size);

  std::ifstream file;
  if (path != "-") file.open(path, std::ios::binary);
  std::istream& input = path == "-" ? std::cin : file;
  std::string text;
  std::array<char, 1 << 16> piece{};
  while (input) {
    input.read(piece.data(), piece.size());
    text.append(piece.data(), input.gcount());
    require_uncompressed(text, name);
    require_fit(text.size());
  }
  if (!input.eof()) throw bad_input("cannot read {}: {}", name, std::strerror(errno));
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  if (!text.starts_with("\xFF\xFE") && !text.starts_with("\xFE\xFF")) return text;
  if (std::optional<std::string> converted = from_utf16(text)) return *std::move(converted);
  throw bad_input("{}: the file begins as UTF-16, but does not go on so; save it as UTF-8", name);
}

std::string read_filled_file(const std::filesystem::path& path, std::size_t max_bytes) {
  std::string text = read_text_file(path, max_bytes);
  if (!text.empty()) return text;
  std::error_code ignored;
  throw bad_input("{}: there is nothing in it{}", input_name(path),
                  std::filesystem::is_regular_file(path, ignored)
                      ? ""
                      : "; a pipe can be read only once, and by one rank");
}

}  // namespace squall
