#include "plugins/support/event_log.hpp"

namespace squall {

EventLog::EventLog(const Section& section, const SimulationView& simulation,
                   const std::vector<std::string>& columns, Index flush_rows)
    : keeper_(section),
      flush_rows_(section.has("flushsteps") ? section.count("flushsteps") : flush_rows) {
  const std::string name = keeper_.file_name();
  const bool with_header = section.boolean("header", "true");
  if (simulation.job().world().is_root()) file_.emplace(name, columns, with_header);
}

void EventLog::claim(Outputs& outputs) {
  if (file_) keeper_.claim(*file_, outputs);
}

void EventLog::begin(const SimulationView& simulation, Outputs& outputs) {
  if (file_) file_->begin(outputs, keeper_.earlier_end(simulation, last_time(simulation)));
}

void EventLog::keep(const SimulationView& /*simulation*/, RestartData& data) const {
  if (file_) keeper_.keep(file_->last_row(), data);
}

void EventLog::observe(SimulationView& simulation) {
  if (rows_ >= flush_rows_) flush(simulation);
}

void EventLog::flush(SimulationView& simulation) {
  keeper_.require_no_gap();
  if (std::exchange(rows_, 0) == 0) return;
  keeper_.write(simulation, [&] {
    if (file_) file_->append(std::exchange(lines_, {}));
  });
}

void EventLog::add(const std::vector<std::string>& cells) {
  if (file_) (lines_ += csv_line(cells)) += '\n';
  ++rows_;
}

}  // namespace squall
