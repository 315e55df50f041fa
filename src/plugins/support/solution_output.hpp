// Puts a .pyfrs file together from the ranks' rows.
#pragma once

#include "plugins/support/region.hpp"
#include "run/statistics.hpp"

namespace squall {

struct FileContents {
  std::string prefix;
  std::vector<std::string> fields;
  Precision precision;
  PerShape<const std::byte*> rows;         // of the region's own elements: [element][field][point]
  std::shared_ptr<const void> owner = {};  // of the rows
  RestartData extras = {};
};

FileContents solution_contents(const Settings& settings,
                               const std::shared_ptr<const HostSolution>& host_solution);

// The whole solution, and all that the solver needs to go on from it, besides what observers have
// `kept`. Collective.
FileContents restart_contents(SimulationView& simulation, RestartData kept);

// A file that no longer depends on the simulation, so that another thread can write it.
class PreparedFile {
 public:
  // `run` has the run's sections of /stats. The region must outlast this.
  PreparedFile(const SimulationView& simulation, const Region& region, FileContents contents,
               const Ini& run);

  // Collective, but only the root touches the file, and only it throws.
  void write(const Communicator& ranks, const Destination& target) const;

 private:
  const Region& region_;
  FileContents contents_;
  SolutionHeader header_;
};

}  // namespace squall
