// The solution points of a solution file.
#pragma once

#include "io/pyfr/pyfrs_reader.hpp"

namespace squall {

// Returns the reference points at which a file holds one shape's values. `config` is the file's.
std::vector<Point> stored_points(const PyfrsReader& file, Config& config, Shape shape);

}  // namespace squall
