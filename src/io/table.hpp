// Files that grow by rows while a run goes on.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "element/shape.hpp"
#include "io/outputs.hpp"

namespace squall {

class CsvFile {
 public:
  // `.csv` is added to a name that lacks it. The file starts with the columns' names if it is
  // `with_header`.
  CsvFile(const std::string& name, std::vector<std::string> columns, bool with_header);

  void claim(Outputs& outputs, const std::string& owner);

  // With a `last_time`, the earlier rows up to that t stay, if they have these columns. A file that
  // loses anything is replaced whole, so that `outputs` can keep it.
  void begin(Outputs& outputs, std::optional<double> last_time) const;

  // Whole lines: all of them, or none.
  void append(const std::string& lines) const;

 private:
  // Passes on the rows that stay, and returns whether the file can stay as it is.
  bool carry_over(double last_time, const std::function<void(const std::string&)>& keep) const;

  std::filesystem::path path_;
  std::vector<std::string> columns_;
  bool with_header_;
};

// Values at a series of times and, if there are any, at each of some points.
struct TableLayout {
  std::vector<std::string> columns;
  std::vector<Point> points = {};
};

class Table {
 public:
  virtual ~Table() = default;

  // These are as for CsvFile. `values` is [time][point][column].
  virtual void claim(Outputs& outputs, const std::string& owner) = 0;
  virtual void begin(Outputs& outputs, std::optional<double> last_time) = 0;
  virtual void append(std::span<const double> times, std::span<const double> values) = 0;
};

std::unique_ptr<Table> make_csv_table(const std::string& name, const TableLayout& layout,
                                      bool with_header);
std::unique_ptr<Table> make_hdf5_table(const std::filesystem::path& path, std::string dataset,
                                       TableLayout layout);

// The cells, quoted where they must be, with no end of line. One that a spreadsheet would take for
// a formula gets an apostrophe in front.
std::string csv_line(const std::vector<std::string>& cells);

}  // namespace squall
