// The solution points of a solution file.
#pragma once

#include "io/pyfr/pyfrs_reader.hpp"

namespace squall {

// Where a file's values of one shape lie. `config` is the file's own.
std::vector<Point> stored_points(const PyfrsReader& file, Config& config, Shape shape);

}  // namespace squall
