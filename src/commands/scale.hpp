// squall scale
#pragma once

#include "io/report_table.hpp"
#include "squall/squall.hpp"

namespace squall {

struct TimingOptions : CaseFiles {
  Backend backend = Backend::automatic;
  double seconds = 2;  // to time for, after a quarter as long to warm up
};

// What the study runs for each count of ranks: it steps without plugins, and prints a timing.
inline constexpr const char* timing_command = "time-steps";
ExitCode time_steps(const TimingOptions& options);

struct ScaleOptions : TimingOptions {
  std::vector<int> ranks;
  std::string launcher = "mpiexec";
  std::filesystem::path output = "scaling";  // gets .csv and .svg
  ReportFormat format = ReportFormat::text;
};

ExitCode study_scaling(const ScaleOptions& options);

}  // namespace squall
