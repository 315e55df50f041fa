// Tables as comma-separated values.
#include <fmt/ranges.h>

#include <cerrno>
#include <cstring>
#include <fstream>
#include <iomanip>
#include <sstream>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "io/name_pattern.hpp"
#include "io/table.hpp"

namespace squall {
namespace {

std::string header_line(const std::vector<std::string>& names) {
  std::ostringstream line;
  for (const std::string& name : names) {
    if (&name != &names.front()) line << ',';
    name.find_first_of(",\"") == std::string::npos ? line << name
                                                   : line << std::quoted(name, '"', '"');
  }
  return line.str();
}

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
    : path_(name.ends_with(".csv") ? name : name + ".csv") {
  std::string first_line;
  std::getline(std::ifstream(path_), first_line);
  const std::string wanted = header_line(header);
  if (first_line.starts_with(header.front() + ',') && trim(first_line) != wanted) {
    throw bad_input(
        "{} has the columns {}, so rows of {} cannot be added; remove it, or name another file",
        path_.string(), excerpt(trim(first_line)), excerpt(wanted));
  }
  append(is_wanted && first_line.empty() ? wanted + '\n' : "");
}

void CsvFile::append(const std::string& lines) const {
  std::ofstream file(path_, std::ios::app);
  if (!(file << lines << std::flush)) {
    throw bad_environment("cannot write {}: {}", path_.string(), std::strerror(errno));
  }
}

std::unique_ptr<Table> make_csv_table(const std::string& name, const TableLayout& layout,
                                      bool with_header) {
  return std::make_unique<CsvTable>(name, layout, with_header);
}

}  // namespace squall
