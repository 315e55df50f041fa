// Tables as comma-separated values.
#include <fmt/ranges.h>

#include <cerrno>
#include <cstring>
#include <fstream>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "io/series/time_series.hpp"

namespace squall {
namespace {

RowMark mark_of_cells(const Cells& cells) {
  std::vector<double> numbers;
  for (const std::string& cell : cells) {
    if (const std::optional<double> number = parse_number<double>(cell)) numbers.push_back(*number);
  }
  return mark_of(std::move(numbers));
}

class CsvTable final : public Table {
 public:
  CsvTable(const std::string& name, const TableLayout& layout, bool with_header)
      : file_(name, layout.text_columns(), with_header), layout_(layout) {}

  void claim(Outputs& outputs, const std::string& owner) override { file_.claim(outputs, owner); }
  void begin(Outputs& outputs, const std::optional<TableEnd>& end) override {
    file_.begin(outputs, end);
  }
  const RowMark& last_row() const override { return file_.last_row(); }
  Cells columns() const override { return file_.columns(); }
  void append_rows(const std::vector<Cells>& rows) override { file_.append_rows(rows); }

  void append(std::span<const double> times, std::span<const double> values) override {
    file_.append(csv_lines(layout_, times, values));
  }

 private:
  CsvFile file_;
  TableLayout layout_;
};

}  // namespace

CsvFile::CsvFile(const std::string& name, Cells columns, bool with_header)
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
  Cells names = csv_cells(line);
  const bool has_header = !parse_number<double>(names.front());
  if (!has_header && with_header_) return Earlier::is_foreign;  // The columns are unknown.
  if (!has_header) {
    names = columns_;
    file.clear();
    file.seekg(0);
  }
  const ColumnPicker pick(names, columns_);
  if (!pick.finds_all()) return Earlier::is_foreign;

  bool is_unchanged = names == columns_ && has_header == with_header_;
  bool has_met_end = end.is_met_by({});
  const auto time_column = std::find(names.begin(), names.end(), "t") - names.begin();
  while (std::getline(file, line)) {
    if (trim(line).empty()) continue;
    const Cells cells = csv_cells(line);
    const std::optional<double> time =
        cells.size() == names.size() ? parse_number<double>(cells[time_column]) : std::nullopt;
    if (!time || *time > end.time) {
      is_unchanged = false;
      continue;
    }
    const Cells row = pick(cells);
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

void CsvFile::append_rows(const std::vector<Cells>& rows) {
  std::string lines;
  for (const Cells& row : rows) (lines += csv_line(row)) += '\n';
  append(lines);
}

std::unique_ptr<Table> make_csv_table(const std::string& name, const TableLayout& layout,
                                      bool with_header) {
  return std::make_unique<CsvTable>(name, layout, with_header);
}

}  // namespace squall
