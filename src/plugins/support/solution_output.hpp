// Puts a .pyfrs file together from the ranks' rows.
#pragma once

#include "plugins/support/region.hpp"
#include "run/statistics.hpp"

namespace squall {

struct FileContents {
  std::string prefix;
  std::vector<std::string> fields;
  Precision precision;
  PerShape<const std::byte*> rows;  // The region's own elements are [element][field][point].
  // The owner keeps the memory of `rows` alive.
  std::shared_ptr<const void> owner = {};
  RestartData extras = {};
};

FileContents solution_contents(const Settings& settings,
                               const std::shared_ptr<const HostSolution>& host_solution);

// Returns the whole solution, all that the solver needs to restart from it, and what the observers
// have `kept`. Collective.
FileContents restart_contents(SimulationView& simulation, RestartData kept);

// A prepared file no longer depends on the simulation, so that another thread can write it.
class PreparedFile {
 public:
  // `run` has the run's sections of /stats. The region must outlive this object.
  PreparedFile(const SimulationView& simulation, const Region& region, FileContents contents,
               const Ini& run);

  // Writes the file. Only the root touches it, and only the root throws. Collective.
  void write(const Communicator& ranks, const Destination& target) const;

 private:
  const Region& region_;
  FileContents contents_;
  SolutionHeader header_;
};

}  // namespace squall
