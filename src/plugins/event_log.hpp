// A CSV file with a row for each event that the solver reports between pauses.
#pragma once

#include "io/table.hpp"
#include "plugins/plugins.hpp"

namespace squall {

// `file`, which may not be empty.
std::string read_file_name(const Section& section);

class EventLog : public Observer {
 public:
  void begin(const Simulation& simulation) final;
  void observe(Simulation& simulation) final;
  void flush(Simulation& simulation) final;

 protected:
  // Reads file, header and flushsteps.
  EventLog(const Section& section, const Simulation& simulation,
           const std::vector<std::string>& columns, Index flush_rows);

  // On every rank.
  void add(const std::vector<std::string>& cells);

 private:
  // The greatest t that the run up to a restart can have logged.
  virtual double last_time(const Simulation& simulation) const = 0;

  Index flush_rows_;
  Index rows_ = 0;
  std::string lines_;
  std::optional<CsvFile> file_;  // on the root
};

}  // namespace squall
