// Writes a plugin's .pyfrs files, on a background thread while stepping goes on.
#pragma once

#include <future>

#include "plugins/output_schedule.hpp"
#include "plugins/post_action.hpp"
#include "plugins/solution_output.hpp"

namespace squall {

// Everything here but the accessors and `begin` is collective.
class FileSeries {
 public:
  // `origin` and `first` are as for OutputSchedule.
  FileSeries(const Section& section, const Simulation& simulation, double origin, int first);

  const Region& region() const { return region_; }
  const OutputSchedule& schedule() const { return *schedule_; }

  void begin() const;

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
  std::future<void> writing_;
};

}  // namespace squall
