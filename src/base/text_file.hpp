// Reads an input file whole, or standard input if its name is "-".
#pragma once

#include <filesystem>
#include <string>

namespace squall {

// As messages call it.
std::string input_name(const std::filesystem::path& path);

// The contents, less any byte-order mark, and in UTF-8 if that mark was UTF-16's.
std::string read_text_file(const std::filesystem::path& path, std::size_t most_bytes);

// The same for a file that may not be empty.
std::string read_filled_file(const std::filesystem::path& path, std::size_t most_bytes);

}  // namespace squall
