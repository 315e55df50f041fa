#include "plugins/support/event_log.hpp"

namespace squall {

EventLog::EventLog(const Section& section, const SimulationView& simulation,
                   const std::vector<std::string>& columns, Index flush_rows)
    : TableObserver(section),
      flush_rows_(section.has("flushsteps") ? section.count("flushsteps") : flush_rows) {
  const std::string name = file_name();
  const bool with_header = section.boolean("header", "true");
  if (simulation.job().world().is_root())
    file_ = std::make_unique<CsvFile>(name, columns, with_header);
}

void EventLog::observe(SimulationView& simulation) {
  if (rows_ >= flush_rows_) flush(simulation);
}

void EventLog::flush(SimulationView& simulation) {
  require_no_gap();
  if (std::exchange(rows_, 0) == 0) return;
  write(simulation, [&] {
    if (file_) file_->append(std::exchange(lines_, {}));
  });
}

void EventLog::add(const std::vector<std::string>& cells) {
  if (file_) (lines_ += csv_line(cells)) += '\n';
  ++rows_;
}

}  // namespace squall
