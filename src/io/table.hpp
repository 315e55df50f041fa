// Files that grow by rows while a run goes on. Earlier runs' rows are kept, except those that a
// restart is about to compute again. Nothing is written before `begin`.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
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

  // Removes the rows at the end whose t is above `last_time`.
  void begin(std::optional<double> last_time) const;

  // Whole lines: all of them, or none.
  void append(const std::string& lines) const;

 private:
  void cut_after(double time) const;

  std::filesystem::path path_;
  std::string header_;
  std::size_t time_column_;
};

// Values at a series of times and, if there are any, at each of some points.
struct TableLayout {
  std::vector<std::string> columns;
  std::vector<Point> points = {};
};

class Table {
 public:
  virtual ~Table() = default;

  // As for CsvFile.
  virtual void begin(std::optional<double> last_time) = 0;

  // `values` is [time][point][column].
  virtual void append(std::span<const double> times, std::span<const double> values) = 0;
};

std::unique_ptr<Table> make_csv_table(const std::string& name, const TableLayout& layout,
                                      bool with_header);
std::unique_ptr<Table> make_hdf5_table(const std::filesystem::path& path, std::string dataset,
                                       TableLayout layout);

// Tells the user what a restart has removed.
void note_cut(const std::filesystem::path& path, std::size_t rows);

// The cells, quoted where they must be, with no end of line. One that a spreadsheet would take for
// a formula gets an apostrophe in front.
std::string csv_line(const std::vector<std::string>& cells);

}  // namespace squall
