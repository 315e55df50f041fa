// Rows of a table as comma-separated text.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "element/shape.hpp"

namespace squall {

using Cells = std::vector<std::string>;

// A table holds values at a series of times and, if there are points, at each of them.
struct TableLayout {
  Cells columns;
  std::vector<Point> points = {};

  // As text, a row starts with the time and any point's coordinates.
  Cells text_columns() const;
};

// Joins cells, quoted where they must be, with no newline. A cell that a spreadsheet would take for
// a formula gets an apostrophe in front.
std::string csv_line(const Cells& cells);

Cells csv_cells(std::string_view line);

// Returns a line for each time and point. `values` is [time][point][column].
std::string csv_lines(const TableLayout& layout, std::span<const double> times,
                      std::span<const double> values);

// Picks the `wanted` columns, by name, out of rows that have the columns `names`.
class ColumnPicker {
 public:
  ColumnPicker(const Cells& names, const Cells& wanted);

  bool finds_all() const { return finds_all_; }
  Cells operator()(const Cells& row) const;

 private:
  std::vector<std::size_t> indices_;
  bool finds_all_ = true;
};

// Returns the rows of a text that has a header, or none if it lacks one of the columns.
std::vector<Cells> read_csv(const std::string& text, const Cells& columns);

}  // namespace squall
