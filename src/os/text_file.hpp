// Reads an input file whole, or standard input if its name is "-".
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace squall {

// Returns the name by which messages refer to the input.
std::string input_name(const std::filesystem::path& path);

// Refuses a file that begins as a compressed one does, and says how to unpack it.
void require_uncompressed(std::string_view start, const std::string& name);

// Returns the contents without any byte-order mark. A file marked as UTF-16 is converted to UTF-8.
std::string read_text_file(const std::filesystem::path& path, std::size_t max_bytes);

// Reads a file as read_text_file does, but refuses an empty one.
std::string read_filled_file(const std::filesystem::path& path, std::size_t max_bytes);

}  // namespace squall
