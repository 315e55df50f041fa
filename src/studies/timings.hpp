// How fast runs went, from the /stats of their files.
#pragma once

#include <filesystem>

#include "io/report_table.hpp"

namespace squall {

// A row for each file, run by run and in order of time, with the figures since the file before it.
ReportTable tabulate_timings(const std::vector<std::filesystem::path>& paths);

}  // namespace squall
