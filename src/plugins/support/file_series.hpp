// Writes a plugin's .pyfrs files, on a background thread while stepping goes on.
#pragma once

#include <future>

#include "plugins/support/output_schedule.hpp"
#include "plugins/support/post_action.hpp"
#include "plugins/support/solution_output.hpp"

namespace squall {

// Every function but the accessors and `claim` is collective.
class FileSeries {
 public:
  FileSeries(const Section& section, const SimulationView& simulation, FileKind kind,
             double origin);

  const Region& region() const { return region_; }
  const OutputSchedule& schedule() const { return *schedule_; }

  // Returns whether the step has a file, as far as is known without waiting for it.
  bool has_file_of(Index steps) const { return last_step_count_ == steps; }

  // Only the root claims the files.
  void claim(Outputs& outputs);

  // Waits for the previous file, then calls `make` for the contents of the next. That file is
  // written even if the previous one's post-action has failed.
  void write(SimulationView& simulation, const std::function<FileContents()>& make);

  void finish();

 private:
  void wait_for_file();

  Section section_;
  FileKind kind_;
  const Communicator& world_;
  Communicator file_ranks_;
  Region region_;
  std::optional<OutputSchedule> schedule_;
  std::optional<PostAction> post_action_;
  Outputs* outputs_ = nullptr;
  bool in_background_ = false;
  Performance at_last_file_;
  std::optional<Index> last_step_count_;
  std::shared_future<void> writing_;
};

}  // namespace squall
