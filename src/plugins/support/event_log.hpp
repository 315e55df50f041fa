// A CSV file with a row for each event that the solver reports between pauses.
#pragma once

#include "io/series/time_series.hpp"
#include "plugins/support/table_keeper.hpp"

namespace squall {

class EventLog : public Observer {
 public:
  void claim(Outputs& outputs) final;
  void begin(const SimulationView& simulation, Outputs& outputs) final;
  void observe(SimulationView& simulation) final;
  void flush(SimulationView& simulation) final;
  void keep(const SimulationView& simulation, RestartData& data) const final;

 protected:
  // Reads file, header and flushsteps.
  EventLog(const Section& section, const SimulationView& simulation,
           const std::vector<std::string>& columns, Index flush_rows);

  // Adds a row. Every rank must call it.
  void add(const std::vector<std::string>& cells);

 private:
  // Returns the maximum t that the run up to a restart can have logged.
  virtual double last_time(const SimulationView& simulation) const = 0;

  TableKeeper keeper_;
  Index flush_rows_;
  Index rows_ = 0;
  std::string lines_;
  std::optional<CsvFile> file_;  // Only the root has the file.
};

}  // namespace squall
