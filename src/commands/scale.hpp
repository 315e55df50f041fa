// squall scale
#pragma once

#include "io/report_table.hpp"
#include "squall/squall.hpp"

namespace squall {

struct TimingOptions : CaseFiles {
  Backend backend = Backend::automatic;
  double seconds = 2;  // Steps are timed for this long, after a quarter as long to warm up.
};

// The study runs this command for each count of ranks. It times steps without plugins.
inline constexpr const char* timing_command = "time-steps";
ExitCode time_steps(const TimingOptions& options);

struct ScaleOptions : TimingOptions {
  std::vector<int> ranks;
  std::string launcher = "mpiexec";
  std::filesystem::path output = "scaling";  // The extensions .csv and .svg are added.
  ReportFormat format = ReportFormat::text;
};

ExitCode study_scaling(const ScaleOptions& options);

}  // namespace squall
