// What commands report, as text for people or as CSV or JSON for scripts.
#pragma once

#include <string>
#include <variant>
#include <vector>

namespace squall {

enum class ReportFormat { text, csv, json };

// The first stands for a value that is not known.
using Cell = std::variant<std::monostate, std::string, long long, double>;

struct ReportTable {
  struct Column {
    std::string key;           // for scripts
    std::string heading = {};  // for people
  };

  std::vector<Column> columns;
  std::vector<std::vector<Cell>> rows = {};
};

// Values with names, in groups that may nest.
struct Fact {
  std::vector<std::string> path;
  Cell value;
};

// Each of these leaves out the last end of line.
std::string as_text(const ReportTable& listing);
std::string as_csv(const ReportTable& listing);

// A key and a value to a row. The parts of a key are joined by dots.
std::string as_csv(const std::vector<Fact>& facts);

// One object. Any rows are objects in its array "rows".
std::string as_json(const std::vector<Fact>& facts, const ReportTable& listing = {});

// Only JSON has room for the facts.
std::string as_format(ReportFormat format, const ReportTable& listing,
                      const std::vector<Fact>& facts = {});

}  // namespace squall
