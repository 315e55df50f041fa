// Reads the words and numbers of an ASCII Gmsh file, and says where it went wrong.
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

  std::int64_t integer();
  double real();

  // A number of items to come, which the rest of the file must be long enough to hold.
  std::size_t count();

  void expect(std::string_view keyword);
  void expect_line_end();
  void skip_past(std::string_view keyword);

  // "file:line: problem", at the last word read.
  Error error(std::string_view problem) const;

 private:
  Error unexpected(std::string_view wanted, std::string_view found) const;

  std::string_view text_;
  std::string file_;
  std::size_t position_ = 0;
};

}  // namespace squall
