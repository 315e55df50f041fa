// Writes a plugin's .pyfrs files, on a background thread while stepping goes on.
#pragma once

#include <future>

#include "io/solution_file.hpp"
#include "plugins/output_schedule.hpp"
#include "plugins/post_action.hpp"
#include "plugins/region.hpp"
#include "solver/statistics.hpp"

namespace squall {

struct FileContents {
  std::string prefix;
  std::vector<std::string> fields;
  Precision precision;
  PerShape<const std::byte*> rows;         // of the region's own elements: [element][field][point]
  std::shared_ptr<const void> owner = {};  // of the rows
  Ini stats = {};
};

// Everything here but the accessors is collective.
class FileSeries {
 public:
  // `origin` and `first` are as for OutputSchedule.
  FileSeries(const Section& section, const Simulation& simulation, double origin, int first);

  const Region& region() const { return region_; }
  const OutputSchedule& schedule() const { return *schedule_; }

  // Waits for the last file, then calls `make` for the contents of this one.
  void write(Simulation& simulation, const std::function<FileContents()>& make);

  void finish();

 private:
  void wait_for_file();

  const Communicator& world_;
  Communicator file_ranks_;
  Region region_;
  std::optional<OutputSchedule> schedule_;
  std::optional<PostAction> post_action_;
  bool in_background_ = false;
  Performance at_last_file_;
  FileContents contents_ = {};
  std::future<void> writing_;
};

}  // namespace squall
