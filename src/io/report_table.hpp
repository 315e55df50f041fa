// What commands report, as text for people or as CSV or JSON for scripts.
#pragma once

#include <string>
#include <variant>
#include <vector>

namespace squall {

enum class ReportFormat { text, csv, json };

// std::monostate stands for a value that is not known.
using Cell = std::variant<std::monostate, std::string, long long, double>;

struct ReportTable {
  struct Column {
    std::string key;           // The key is for scripts.
    std::string heading = {};  // The heading is for people.
  };

  std::vector<Column> columns;
  std::vector<std::vector<Cell>> rows = {};
};

// A fact is a named value. Its path gives the nested groups that hold it, then its name.
struct Fact {
  std::vector<std::string> path;
  Cell value;
};

// All the formats leave out the final newline.
std::string as_text(const ReportTable& report);
std::string as_csv(const ReportTable& report);

// Gives each fact a row with its key and its value. The key is the path, joined by dots.
std::string as_csv(const std::vector<Fact>& facts);

// Returns one JSON object. The report table's rows, if any, are objects in its array "rows".
std::string as_json(const std::vector<Fact>& facts, const ReportTable& report = {});

// Only JSON has room for the facts.
std::string as_format(ReportFormat format, const ReportTable& report,
                      const std::vector<Fact>& facts = {});

}  // namespace squall
