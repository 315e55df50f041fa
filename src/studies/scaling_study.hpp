// The results of running one case on several counts of ranks.
#pragma once

#include <filesystem>
#include <optional>

#include "io/report_table.hpp"
#include "os/pending_file.hpp"

namespace squall {

struct StepTiming {
  int ranks;
  int gpus;         // This counts distinct GPUs, and is 0 on CPUs.
  bool is_crowded;  // Ranks shared a GPU, or on CPUs a core.
  long long steps;
  double seconds;
  double halo_seconds;  // The wait is averaged over the ranks.
  double gdof_per_second;
  double estimated_efficiency;  // The model gives this for as many GPUs, against one.

  double step_seconds() const { return seconds / static_cast<double>(steps); }
  int devices() const { return gpus > 0 ? gpus : ranks; }
};

// `format_timing` makes a line of text, which `find_timing` finds again in a program's output.
std::string format_timing(const StepTiming& timing);
std::optional<StepTiming> find_timing(const std::string& output);

// Speed-ups are relative to the first run.
struct ScalingStudy {
  double speed_up(const StepTiming& run) const {
    return runs.front().step_seconds() / run.step_seconds();
  }
  double efficiency(const StepTiming& run) const {
    return speed_up(run) * runs.front().ranks / run.ranks;
  }

  // Returns the largest run that keeps `useful_efficiency` without crowding.
  const StepTiming& recommended() const;

  ReportTable report() const;
  void write_chart(const Destination& target, const std::string& title) const;

  std::vector<StepTiming> runs;  // The runs are sorted by ascending number of ranks.
};

}  // namespace squall
