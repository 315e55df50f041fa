#include "io/point_list.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <sstream>

#include "base/errors.hpp"
#include "base/ranges.hpp"
#include "base/text.hpp"
#include "os/text_file.hpp"

namespace squall {
namespace {

using Words = std::vector<std::string>;

// Spreadsheets may put quotes round any cell.
Words cells_of(const std::string& line, int dimensions) {
  std::istringstream stream(line);
  Words cells = split(line, line.find(',') != std::string::npos ? ',' : '\t');
  if (line.find(',') == std::string::npos &&
      (std::ssize(cells) != dimensions || contains(cells, "")))
    cells = Words(std::istream_iterator<std::string>(stream), {});
  for (std::string& cell : cells) {
    if (cell.size() >= 2 && cell.front() == '"' && cell.back() == '"')
      cell = std::string(trim(cell.substr(1, cell.size() - 2)));
  }
  return cells;
}

bool is_heading(const std::string& cell) {
  return !cell.empty() && std::isalpha(cell.front() & 0xff) != 0 && !parse_number<double>(cell);
}

// Returns the axis that a heading such as "Y (m)", "ypos", "pos_y" or "Points:1" names, or -1.
int axis_named(const std::string& heading) {
  const std::string name = lower_case(trim(heading.substr(0, heading.find_first_of("(["))));
  for (int axis = 0; axis < 3; ++axis) {
    if (name.starts_with(static_cast<char>('x' + axis))) return axis;
  }
  for (int axis = 0; axis < 3; ++axis) {
    if (name.ends_with(static_cast<char>('x' + axis)) || name.ends_with(fmt::format(":{}", axis)))
      return axis;
  }
  return -1;
}

// Returns the column of each axis.
std::vector<int> columns_named(const Words& headings) {
  const auto count = static_cast<int>(headings.size());
  std::vector<int> columns(count, -1);
  for (int column = 0; column < count; ++column) {
    const int axis = axis_named(headings[column]);
    if (axis < 0 || axis >= count || std::exchange(columns[axis], column) >= 0)
      throw std::invalid_argument(fmt::format("the header must name each coordinate once, as in {}",
                                              count == 3 ? "x,y,z" : "x,y"));
  }
  return columns;
}

double coordinate(const std::string& cell) {
  const std::optional<double> value = parse_number<double>(cell);
  if (value && std::isfinite(*value)) return *value;
  throw std::invalid_argument(fmt::format("'{}' is not a finite number", excerpt(cell)));
}

}  // namespace

std::vector<Point> read_point_list(const std::filesystem::path& path, int dimensions,
                                   int skipped_lines) {
  std::vector<Point> points;
  std::vector<int> columns;
  int number = 0;
  std::istringstream text(read_text_file(path, 1 << 28));
  for (std::string line; std::getline(text, line);) {
    if (++number <= skipped_lines || trim(line).empty()) continue;
    try {
      // NumPy puts # before a header.
      const bool is_marked = columns.empty() && line.starts_with('#');
      const Words cells = cells_of(line.substr(is_marked ? 1 : 0), dimensions);
      if (std::ssize(cells) != dimensions)
        throw std::invalid_argument(fmt::format(
            "expected {} coordinates with decimal points, between commas or white space, not '{}'",
            dimensions, excerpt(trim(line))));
      if (columns.empty() && std::ranges::all_of(cells, is_heading)) {
        columns = columns_named(cells);
        continue;
      }
      if (is_marked) throw std::invalid_argument("only a header may start with #");
      if (columns.empty()) columns = {0, 1, 2};
      const auto along = [&](int axis) {
        return axis < dimensions ? coordinate(cells[columns[axis]]) : 0;
      };
      points.emplace_back(make_vec<3>(along));
    } catch (const std::invalid_argument& problem) {
      throw bad_input("{}:{}: {}", input_name(path), number, problem.what());
    }
  }
  if (points.empty()) throw bad_input("{} holds no points", input_name(path));
  return points;
}

}  // namespace squall
