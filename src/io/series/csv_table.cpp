// Tables as comma-separated values.
#include <fmt/ranges.h>

#include <cerrno>
#include <cstring>
#include <fstream>
#include <iomanip>
#include <sstream>

#include "base/errors.hpp"
#include "base/ranges.hpp"
#include "base/text.hpp"
#include "io/series/time_series.hpp"

namespace squall {
namespace {

std::vector<std::string> all_columns(const TableLayout& layout) {
  std::vector<std::string> names{"t"};
  names.insert(names.end(), axis_names.begin(), axis_names.begin() + layout.dimensions);
  names.insert(names.end(), layout.columns.begin(), layout.columns.end());
  return names;
}

std::vector<std::string> csv_cells(std::string_view line) {
  std::vector<std::string> cells(1);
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

RowMark mark_of_cells(const std::vector<std::string>& cells) {
  std::vector<double> numbers;
  for (const std::string& cell : cells) {
    if (const std::optional<double> number = parse_number<double>(cell)) numbers.push_back(*number);
  }
  return mark_of(std::move(numbers));
}

std::size_t column_index(const std::string& name, const std::vector<std::string>& names) {
  return std::find(names.begin(), names.end(), name) - names.begin();
}

class CsvTable final : public Table {
 public:
  CsvTable(const std::string& name, const TableLayout& layout, bool with_header)
      : file_(name, all_columns(layout), with_header), columns_(layout.columns.size()) {
    for (const Point& point : layout.points) {
      std::string& text = coordinates_.emplace_back();
      for (int axis = 0; axis < layout.dimensions; ++axis) text += ',' + format_real(point[axis]);
    }
    if (coordinates_.empty()) coordinates_.emplace_back();
  }

  void claim(Outputs& outputs, const std::string& owner) override { file_.claim(outputs, owner); }
  void begin(Outputs& outputs, const std::optional<TableEnd>& end) override {
    file_.begin(outputs, end);
  }
  const RowMark& last_row() const override { return file_.last_row(); }

  void append(std::span<const double> times, std::span<const double> values) override {
    std::string lines;
    auto value = values.begin();
    for (const double time : times) {
      const std::string start = format_real(time);
      for (const std::string& point : coordinates_) {
        (lines += start) += point;
        for (std::size_t i = 0; i < columns_; ++i) (lines += ',') += format_real(*value++);
        lines += '\n';
      }
    }
    file_.append(lines);
  }

 private:
  CsvFile file_;
  std::size_t columns_;
  std::vector<std::string>
      coordinates_;  // Each point has its text between the time and the values.
};

}  // namespace

CsvFile::CsvFile(const std::string& name, std::vector<std::string> columns, bool with_header)
    : path_(name.ends_with(".csv") ? name : name + ".csv"),
      columns_(std::move(columns)),
      with_header_(with_header) {}

void CsvFile::claim(Outputs& outputs, const std::string& owner) {
  path_ = outputs.claim(path_, FileKind::csv_table, owner);
}

void CsvFile::begin(Outputs& outputs, const std::optional<TableEnd>& end) {
  const std::string header = with_header_ ? csv_line(columns_) + '\n' : "";
  if (!std::filesystem::is_regular_file(path_) || std::filesystem::is_empty(path_))
    return append(header);
  const Earlier earlier =
      end ? carry_over(*end, [](const std::string& /*line*/) {}) : Earlier::is_foreign;
  if (earlier == Earlier::can_stay) {
    std::ifstream file(path_);
    append(file.seekg(-1, std::ios::end).get() == '\n' ? "" : "\n");
  } else {
    write_file(outputs.destination(path_), [&](std::FILE* file) {
      std::fputs(header.c_str(), file);
      if (!end || earlier == Earlier::is_foreign) return;
      carry_over(*end, [&](const std::string& line) { std::fputs((line + '\n').c_str(), file); });
    });
  }
  if (end && earlier != Earlier::is_foreign) last_row_ = end->last_row;
}

// Columns are found by name, for a user may have saved the file again, or reordered the keys. A
// kill may have left the last line unfinished.
CsvFile::Earlier CsvFile::carry_over(const TableEnd& end,
                                     const std::function<void(const std::string&)>& keep) const {
  std::ifstream file(path_, std::ios::binary);
  std::string line;
  if (!std::getline(file, line))
    throw bad_environment("cannot read {}: {}", path_.string(), std::strerror(errno));
  if (line.starts_with("\xEF\xBB\xBF")) line.erase(0, 3);
  std::vector<std::string> names = csv_cells(line);
  const bool has_header = !parse_number<double>(names.front());
  if (!has_header && with_header_) return Earlier::is_foreign;  // The columns are unknown.
  if (!has_header) {
    names = columns_;
    file.clear();
    file.seekg(0);
  }
  std::vector<std::size_t> column_indices;
  column_indices.reserve(columns_.size());
  for (const std::string& column : columns_) column_indices.push_back(column_index(column, names));
  if (contains(column_indices, names.size())) return Earlier::is_foreign;

  bool is_unchanged = names == columns_ && has_header == with_header_;
  bool has_met_end = end.is_met_by({});
  const std::size_t time_column = column_index("t", names);
  while (std::getline(file, line)) {
    if (trim(line).empty()) continue;
    const std::vector<std::string> cells = csv_cells(line);
    const std::optional<double> time =
        cells.size() == names.size() ? parse_number<double>(cells[time_column]) : std::nullopt;
    if (!time || *time > end.time) {
      is_unchanged = false;
      continue;
    }
    std::vector<std::string> row;
    row.reserve(column_indices.size());
    for (const std::size_t index : column_indices) row.push_back(cells[index]);
    has_met_end = has_met_end || end.is_met_by(mark_of_cells(row));
    const bool is_plain = names == columns_ && line.find_first_of("\"\r") == std::string::npos;
    is_unchanged = is_unchanged && is_plain;
    keep(is_plain ? line : csv_line(row));
  }
  if (!has_met_end) return Earlier::is_foreign;
  return is_unchanged ? Earlier::can_stay : Earlier::must_change;
}

void CsvFile::append(const std::string& lines) {
  std::error_code is_new;
  const std::uintmax_t size = std::filesystem::file_size(path_, is_new);
  if (std::ofstream(path_, std::ios::app) << lines << std::flush) {
    const std::string_view whole = trim(lines);
    last_row_ = mark_of_cells(csv_cells(whole.substr(whole.rfind('\n') + 1)));
    return;
  }
  const int reason = errno;
  std::filesystem::resize_file(path_, is_new ? 0 : size, is_new);
  throw cannot_write(path_, reason);
}

std::string csv_line(const std::vector<std::string>& cells) {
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

std::unique_ptr<Table> make_csv_table(const std::string& name, const TableLayout& layout,
                                      bool with_header) {
  return std::make_unique<CsvTable>(name, layout, with_header);
}

}  // namespace squall
