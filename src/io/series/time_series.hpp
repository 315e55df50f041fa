// Files that grow by rows while a run goes on.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "element/shape.hpp"
#include "io/output/outputs.hpp"
#include "io/series/table_end.hpp"

namespace squall {

class GrowingFile {
 public:
  virtual ~GrowingFile() = default;

  virtual void claim(Outputs& outputs, const std::string& owner) = 0;

  // Keeps the earlier rows up to `end`, if they have these columns and come from that run. A file
  // that loses anything is replaced whole, so that `outputs` can back it up.
  virtual void begin(Outputs& outputs, const std::optional<TableEnd>& end) = 0;

  virtual const RowMark& last_row() const = 0;
};

class CsvFile final : public GrowingFile {
 public:
  // `.csv` is added to a name that lacks it. The file starts with the columns' names if it is
  // `with_header`.
  CsvFile(const std::string& name, std::vector<std::string> columns, bool with_header);

  void claim(Outputs& outputs, const std::string& owner) override;
  void begin(Outputs& outputs, const std::optional<TableEnd>& end) override;

  // Appends whole lines. If it fails, none of them is written.
  void append(const std::string& lines);

  const RowMark& last_row() const override { return last_row_; }

 private:
  enum class Earlier { is_foreign, must_change, can_stay };

  // Calls `keep` on each earlier row that stays, and says what must happen to the file.
  Earlier carry_over(const TableEnd& end,
                     const std::function<void(const std::string&)>& keep) const;

  std::filesystem::path path_;
  std::vector<std::string> columns_;
  bool with_header_;
  RowMark last_row_;
};

// A table holds values at a series of times and, if there are points, at each of them.
struct TableLayout {
  std::vector<std::string> columns;
  std::vector<Point> points = {};
  int dimensions = 0;
};

class Table : public GrowingFile {
 public:
  // `values` is [time][point][column].
  virtual void append(std::span<const double> times, std::span<const double> values) = 0;
};

std::unique_ptr<Table> make_csv_table(const std::string& name, const TableLayout& layout,
                                      bool with_header);
std::unique_ptr<Table> make_hdf5_table(const std::filesystem::path& path, std::string dataset,
                                       TableLayout layout);

// Joins cells, quoted where they must be, with no newline. A cell that a spreadsheet would take for
// a formula gets an apostrophe in front.
std::string csv_line(const std::vector<std::string>& cells);

}  // namespace squall
