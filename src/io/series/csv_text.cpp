#include "io/series/csv_text.hpp"

#include <algorithm>
#include <iomanip>
#include <sstream>

#include "base/text.hpp"

namespace squall {

Cells TableLayout::text_columns() const {
  Cells names{"t"};
  if (!points.empty()) names.insert(names.end(), {"x", "y"});
  names.insert(names.end(), columns.begin(), columns.end());
  return names;
}

std::string csv_line(const Cells& cells) {
  std::ostringstream line;
  for (const std::string& cell : cells) {
    if (&cell != &cells.front()) line << ',';
    const bool is_formula = trim(cell).find_first_of("=+-@") == 0 && !parse_number<double>(cell);
    const std::string text = is_formula ? '\'' + cell : cell;
    text.find_first_of(",;\"\t\r\n") == std::string::npos ? line << text
                                                          : line << std::quoted(text, '"', '"');
  }
  return line.str();
}

Cells csv_cells(std::string_view line) {
  Cells cells(1);
  bool is_quoted = false;
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (line[i] == '"') {
      if (!is_quoted && i > 0 && line[i - 1] == '"') cells.back() += '"';
      is_quoted = !is_quoted;
    } else if (line[i] == ',' && !is_quoted) {
      cells.emplace_back();
    } else {
      cells.back() += line[i];
    }
  }
  for (std::string& cell : cells) cell = std::string(trim(cell));
  return cells;
}

std::string csv_lines(const TableLayout& layout, std::span<const double> times,
                      std::span<const double> values) {
  Cells coordinates;
  for (const auto& [x, y] : layout.points)
    coordinates.push_back(',' + format_real(x) + ',' + format_real(y));
  if (coordinates.empty()) coordinates.emplace_back();

  std::string lines;
  auto value = values.begin();
  for (const double time : times) {
    const std::string start = format_real(time);
    for (const std::string& point : coordinates) {
      (lines += start) += point;
      for (std::size_t i = 0; i < layout.columns.size(); ++i)
        (lines += ',') += format_real(*value++);
      lines += '\n';
    }
  }
  return lines;
}

ColumnPicker::ColumnPicker(const Cells& names, const Cells& wanted) {
  for (const std::string& name : wanted) {
    indices_.push_back(std::find(names.begin(), names.end(), name) - names.begin());
    finds_all_ = finds_all_ && indices_.back() < names.size();
  }
}

Cells ColumnPicker::operator()(const Cells& row) const {
  Cells picked;
  picked.reserve(indices_.size());
  for (const std::size_t index : indices_) picked.push_back(row[index]);
  return picked;
}

std::vector<Cells> read_csv(const std::string& text, const Cells& columns) {
  std::istringstream lines(text);
  std::string line;
  std::getline(lines, line);
  const Cells names = csv_cells(line);
  const ColumnPicker pick(names, columns);
  std::vector<Cells> rows;
  while (pick.finds_all() && std::getline(lines, line)) {
    if (const Cells cells = csv_cells(line); cells.size() == names.size())
      rows.push_back(pick(cells));
  }
  return rows;
}

}  // namespace squall
