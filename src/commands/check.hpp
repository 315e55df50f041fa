// squall check
#pragma once

#include "io/report_table.hpp"
#include "squall/squall.hpp"

namespace squall {

struct CheckOptions : CaseFiles {
  std::optional<int> ranks;
  ReportFormat format = ReportFormat::text;
};

// Reads a mesh and any configuration as a run would, and reports on them. It needs no GPU, and
// writes no file.
ExitCode check_case(const CheckOptions& options);

}  // namespace squall
