// A CSV file with a row for each event that the solver reports between pauses.
#pragma once

#include "plugins/support/table_observer.hpp"

namespace squall {

class EventLog : public TableObserver {
 public:
  void observe(SimulationView& simulation) final;
  void flush(SimulationView& simulation) final;

 protected:
  // Reads file, header and flushsteps.
  EventLog(const Section& section, const SimulationView& simulation,
           const std::vector<std::string>& columns, Index flush_rows);

  // Adds a row. Every rank must call it.
  void add(const std::vector<std::string>& cells);

 private:
  GrowingFile* file() const final { return file_.get(); }

  Index flush_rows_;
  Index rows_ = 0;
  std::string lines_;
  std::unique_ptr<CsvFile> file_;  // Only the root has the file.
};

}  // namespace squall
