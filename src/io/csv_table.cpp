// Tables as comma-separated values.
#include <fmt/ranges.h>

#include <cerrno>
#include <cstring>
#include <fstream>
#include <iomanip>
#include <sstream>

#include "base/errors.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "io/name_pattern.hpp"
#include "io/table.hpp"

namespace squall {
namespace {

std::vector<std::string> all_columns(const TableLayout& layout) {
  std::vector<std::string> names{"t"};
  if (!layout.points.empty()) names.insert(names.end(), {"x", "y"});
  names.insert(names.end(), layout.columns.begin(), layout.columns.end());
  return names;
}

class CsvTable final : public Table {
 public:
  CsvTable(const std::string& name, const TableLayout& layout, bool with_header)
      : file_(name, all_columns(layout), with_header), columns_(layout.columns.size()) {
    for (const auto& [x, y] : layout.points)
      places_.push_back(',' + format_real(x) + ',' + format_real(y));
    if (places_.empty()) places_.emplace_back();
  }

  void begin(std::optional<double> last_time) override { file_.begin(last_time); }

  void append(std::span<const double> times, std::span<const double> values) override {
    std::string lines;
    auto value = values.begin();
    for (const double time : times) {
      const std::string start = format_real(time);
      for (const std::string& place : places_) {
        (lines += start) += place;
        for (std::size_t i = 0; i < columns_; ++i) (lines += ',') += format_real(*value++);
        lines += '\n';
      }
    }
    file_.append(lines);
  }

 private:
  CsvFile file_;
  std::size_t columns_;
  std::vector<std::string> places_;  // the cells between the time and the values
};

}  // namespace

CsvFile::CsvFile(const std::string& name, const std::vector<std::string>& header, bool is_wanted)
    : path_(name.ends_with(".csv") ? name : name + ".csv"),
      header_(is_wanted ? csv_line(header) + '\n' : ""),
      time_column_(std::find(header.begin(), header.end(), "t") - header.begin()) {
  std::string first_line;
  if (std::filesystem::is_regular_file(path_)) std::getline(std::ifstream(path_), first_line);
  if (first_line.starts_with(header.front() + ',') && trim(first_line) != csv_line(header)) {
    throw bad_input(
        "{} has the columns {}, so rows of {} cannot be added; remove it, or name another file",
        path_.string(), excerpt(trim(first_line)), excerpt(csv_line(header)));
  }
}

void CsvFile::begin(std::optional<double> last_time) const {
  if (!std::filesystem::is_regular_file(path_)) return append(header_);
  if (last_time) cut_after(*last_time);
  if (std::filesystem::is_empty(path_)) return append(header_);
  std::ifstream file(path_);
  append(file.seekg(-1, std::ios::end).get() == '\n' ? "" : "\n");
}

// A kill may have left the last line unfinished, even within its time.
void CsvFile::cut_after(double time) const {
  std::ifstream file(path_, std::ios::binary);
  std::uintmax_t read = 0;
  std::uintmax_t kept = 0;
  std::size_t rows = 0;
  for (std::string line; std::getline(file, line);) {
    read += line.size() + 1;
    if (trim(line).empty()) continue;
    const std::vector<std::string> cells = split(line, ',');
    const bool is_late = cells.size() > time_column_ + 1
                             ? parse_number<double>(cells[time_column_]) > time
                             : file.eof();
    rows = is_late ? rows + 1 : 0;
    if (!is_late) kept = read;
  }
  if (rows == 0) return;
  std::filesystem::resize_file(path_, kept);
  note_cut(path_, rows);
}

void CsvFile::append(const std::string& lines) const {
  std::error_code is_new;
  const std::uintmax_t size = std::filesystem::file_size(path_, is_new);
  if (std::ofstream(path_, std::ios::app) << lines << std::flush) return;
  const std::string reason = std::strerror(errno);
  std::filesystem::resize_file(path_, is_new ? 0 : size, is_new);
  throw bad_environment("cannot write {}: {}", path_.string(), reason);
}

void note_cut(const std::filesystem::path& path, std::size_t rows) {
  log::info(
      fmt::format("note: {}: removed the {} rows after the restart, which this run computes again",
                  path.string(), rows));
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
