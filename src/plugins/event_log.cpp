#include "plugins/event_log.hpp"

namespace squall {

std::string read_file_name(const Section& section) {
  std::string name = section.text("file");
  if (name.empty()) throw section.error("file", "is empty");
  return name;
}

EventLog::EventLog(const Section& section, const Simulation& simulation,
                   const std::vector<std::string>& columns, Index flush_rows)
    : flush_rows_(section.has("flushsteps") ? section.count("flushsteps") : flush_rows) {
  const std::string name = read_file_name(section);
  const bool with_header = section.boolean("header", "true");
  if (simulation.job().world().is_root()) file_.emplace(name, columns, with_header);
}

void EventLog::begin(const Simulation& simulation) {
  if (file_)
    file_->begin(simulation.restart() ? std::optional(last_time(simulation)) : std::nullopt);
}

void EventLog::observe(Simulation& simulation) {
  if (rows_ >= flush_rows_) flush(simulation);
}

void EventLog::flush(Simulation& simulation) {
  if (std::exchange(rows_, 0) == 0) return;
  simulation.job().world().together([&] {
    if (file_) file_->append(std::exchange(lines_, {}));
  });
}

void EventLog::add(const std::vector<std::string>& cells) {
  if (file_) (lines_ += csv_line(cells)) += '\n';
  ++rows_;
}

}  // namespace squall
