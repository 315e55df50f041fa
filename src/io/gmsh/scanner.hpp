// Reads the words and numbers of a Gmsh file, and says where it went wrong.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/errors.hpp"

namespace squall {

class GmshScanner {
 public:
  GmshScanner(std::string_view text, std::string file) : text_(text), file_(std::move(file)) {}

  // Returns the next word, which is empty at the end of the file.
  std::string_view word();
  std::string_view rest_of_line();

  // Reads the number by which a binary file shows its byte order.
  void make_binary(int size_bytes);
  bool is_binary() const { return size_bytes_ > 0; }

  // Marks the start of data: from the next line to the next keyword, a binary file has raw numbers.
  void begin_data();

  // These functions read what Gmsh's manual calls int, size_t and double.
  std::int64_t integer();
  std::int64_t size();
  double real();
  void skip_reals(std::size_t count);  // Skipped numbers need not be finite.

  // Reads a count of items, and checks that the rest of the file is long enough to hold them.
  std::size_t count() { return require_room(size()); }
  std::size_t require_room(std::int64_t number) const;

  void expect(std::string_view keyword);
  void expect_line_end();
  void skip_past(std::string_view keyword);

  // Makes the error "file:line: problem" at the last thing read. Binary files give a byte offset.
  Error error(std::string_view problem) const;

 private:
  template <class Value>
  Value binary();

  Error unexpected(std::string_view wanted, std::string_view found) const;

  std::string_view text_;
  std::string file_;
  std::size_t position_ = 0;
  int size_bytes_ = 0;
  bool is_swapped_ = false;
  bool in_data_ = false;
};

}  // namespace squall
