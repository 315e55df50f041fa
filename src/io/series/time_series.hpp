// Files that grow by rows while a run goes on.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "io/output/outputs.hpp"
#include "io/series/csv_text.hpp"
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

  // A table's rows can also be given as text, in these columns.
  virtual Cells columns() const = 0;
  virtual void append_rows(const std::vector<Cells>& rows) = 0;
};

class CsvFile final : public GrowingFile {
 public:
  // `.csv` is added to a name that lacks it. The file starts with the columns' names if it is
  // `with_header`.
  CsvFile(const std::string& name, Cells columns, bool with_header);

  void claim(Outputs& outputs, const std::string& owner) override;
  void begin(Outputs& outputs, const std::optional<TableEnd>& end) override;

  // Appends whole lines. If it fails, none of them is written.
  void append(const std::string& lines);

  const RowMark& last_row() const override { return last_row_; }
  Cells columns() const override { return columns_; }
  void append_rows(const std::vector<Cells>& rows) override;

 private:
  enum class Earlier { is_foreign, must_change, can_stay };

  // Calls `keep` on each earlier row that stays, and says what must happen to the file.
  Earlier carry_over(const TableEnd& end,
                     const std::function<void(const std::string&)>& keep) const;

  std::filesystem::path path_;
  Cells columns_;
  bool with_header_;
  RowMark last_row_;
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

}  // namespace squall
