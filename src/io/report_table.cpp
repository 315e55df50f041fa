#include "io/report_table.hpp"

#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "io/series/time_series.hpp"

namespace squall {
namespace {

std::string exact_text(const Cell& cell) {
  if (const auto* text = std::get_if<std::string>(&cell)) return as_utf8(*text);
  if (const auto* count = std::get_if<long long>(&cell)) return fmt::to_string(*count);
  if (const auto* number = std::get_if<double>(&cell)) return fmt::to_string(*number);
  return {};
}

std::string short_text(const Cell& cell) {
  if (const auto* count = std::get_if<long long>(&cell)) return with_commas(*count);
  if (const auto* number = std::get_if<double>(&cell))
    return fmt::format("{:.{}g}", *number, *number < 1e4 ? 4 : 7);
  return excerpt(exact_text(cell));
}

nlohmann::ordered_json json_value(const Cell& cell) {
  return std::visit(
      []<class T>(const T& value) -> nlohmann::ordered_json {
        if constexpr (std::is_same_v<T, std::monostate>) {
          return nullptr;
        } else if constexpr (std::is_same_v<T, std::string>) {
          return as_utf8(value);
        } else {
          return value;
        }
      },
      cell);
}

}  // namespace

std::string as_text(const ReportTable& report) {
  std::vector<std::string> lines(report.rows.size() + 1);
  for (std::size_t column = 0; column < report.columns.size(); ++column) {
    std::vector<std::string> texts{report.columns[column].heading};
    std::size_t width = texts.front().size();
    bool is_words = false;
    for (const std::vector<Cell>& row : report.rows) {
      width = std::max(width, texts.emplace_back(short_text(row[column])).size());
      is_words |= std::holds_alternative<std::string>(row[column]);
    }
    for (std::size_t i = 0; i < lines.size(); ++i) {
      lines[i] += is_words ? fmt::format("{:<{}}  ", texts[i], width)
                           : fmt::format("{:>{}}  ", texts[i], width);
    }
  }
  for (std::string& line : lines) line.erase(line.find_last_not_of(' ') + 1);
  return fmt::to_string(fmt::join(lines, "\n"));
}

std::string as_csv(const ReportTable& report) {
  std::vector<std::string> cells(report.columns.size());
  std::transform(report.columns.begin(), report.columns.end(), cells.begin(),
                 [](const auto& column) { return column.key; });
  std::string text = csv_line(cells);
  for (const std::vector<Cell>& row : report.rows) {
    std::transform(row.begin(), row.end(), cells.begin(), exact_text);
    (text += '\n') += csv_line(cells);
  }
  return text;
}

std::string as_csv(const std::vector<Fact>& facts) {
  ReportTable report{{{"key", ""}, {"value", ""}}};
  for (const auto& [path, value] : facts)
    report.rows.push_back({fmt::to_string(fmt::join(path, ".")), value});
  return as_csv(report);
}

std::string as_json(const std::vector<Fact>& facts, const ReportTable& report) {
  auto root = nlohmann::ordered_json::object();
  for (const auto& [path, value] : facts) {
    nlohmann::ordered_json* node = &root;
    for (const std::string& name : path) node = &(*node)[as_utf8(name)];
    *node = json_value(value);
  }
  if (!report.columns.empty()) root["rows"] = nlohmann::ordered_json::array();
  for (const std::vector<Cell>& row : report.rows) {
    nlohmann::ordered_json& object = root["rows"].emplace_back();
    for (std::size_t i = 0; i < row.size(); ++i) object[report.columns[i].key] = json_value(row[i]);
  }
  return root.dump(2);
}

std::string as_format(ReportFormat format, const ReportTable& report,
                      const std::vector<Fact>& facts) {
  if (format == ReportFormat::json) return as_json(facts, report);
  return format == ReportFormat::csv ? as_csv(report) : as_text(report);
}

}  // namespace squall
