// Reads a text file with a point on each line.
#pragma once

#include <filesystem>
#include <vector>

#include "base/point.hpp"

namespace squall {

// Commas or white space part the coordinates. Blank lines and one header are passed over, and so
// are the first `skipped_lines`.
std::vector<Point> read_point_list(const std::filesystem::path& path, int dimensions,
                                   int skipped_lines);

}  // namespace squall
