// Reads an input file whole, or standard input if its name is "-".
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace squall {

// As messages call it.
std::string input_name(const std::filesystem::path& path);

// Refuses a file that begins as a compressed one does, and says how to unpack it.
void require_uncompressed(std::string_view start, const std::string& name);

// The contents, less any byte-order mark, and in UTF-8 if that mark was UTF-16's.
std::string read_text_file(const std::filesystem::path& path, std::size_t max_bytes);

// The same for a file that may not be empty.
std::string read_filled_file(const std::filesystem::path& path, std::size_t max_bytes);

}  // namespace squall
