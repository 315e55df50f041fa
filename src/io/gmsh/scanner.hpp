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

  // Empty at the end of the file.
  std::string_view word();
  std::string_view rest_of_line();

  // Reads the number by which a binary file shows its byte order.
  void make_binary(int size_bytes);
  bool is_binary() const { return size_bytes_ > 0; }

  // From the next line until the next keyword, a binary file's numbers are not text.
  void begin_data();

  // What Gmsh's manual calls int, size_t and double.
  std::int64_t integer();
  std::int64_t size();
  double real();
  void skip_reals(std::size_t count);  // which need not be finite

  // A number of items to come, which the rest of the file must be long enough to hold.
  std::size_t count() { return require_room(size()); }
  std::size_t require_room(std::int64_t number) const;

  void expect(std::string_view keyword);
  void expect_line_end();
  void skip_past(std::string_view keyword);

  // "file:line: problem", at the last thing read; a binary file has the byte in place of the line.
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
