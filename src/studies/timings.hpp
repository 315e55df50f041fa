// How fast runs went, from the /stats of their files.
#pragma once

#include <filesystem>

#include "io/report_table.hpp"

namespace squall {

// Returns a row per file, run by run and in order of time, with the figures since the file before.
ReportTable tabulate_timings(const std::vector<std::filesystem::path>& paths);

}  // namespace squall
