// Files that grow by rows while a run goes on. Earlier runs' rows are kept.
#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "element/shape.hpp"

namespace squall {

class CsvFile {
 public:
  // `.csv` is added to a name that lacks it. The header is for an empty file, if it `is_wanted`;
  // a file that has another is refused.
  CsvFile(const std::string& name, const std::vector<std::string>& header, bool is_wanted);

  // Whole lines.
  void append(const std::string& lines) const;

 private:
  std::filesystem::path path_;
};

// Values at a series of times and, if there are any, at each of some points.
struct TableLayout {
  std::vector<std::string> columns;
  std::vector<Point> points = {};
};

class Table {
 public:
  virtual ~Table() = default;

  // `values` is [time][point][column].
  virtual void append(std::span<const double> times, std::span<const double> values) = 0;
};

std::unique_ptr<Table> make_csv_table(const std::string& name, const TableLayout& layout,
                                      bool with_header);
std::unique_ptr<Table> make_hdf5_table(const std::filesystem::path& path, std::string dataset,
                                       TableLayout layout);

}  // namespace squall
