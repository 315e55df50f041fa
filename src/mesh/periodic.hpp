// Pairs the faces of two periodic sides.
#pragma once

#include <string>
#include <vector>

#include "mesh/mesh.hpp"

namespace squall {

// The ends of partner faces may be apart by this fraction of the face's length. That accepts
// coordinates that were saved with few digits, but not two sides that were meshed independently.
inline constexpr double periodic_tolerance = 1e-3;

// A segment is a face, directed anticlockwise round its element.
struct Segment {
  Point from;
  Point to;
  std::int64_t element_tag;
};

// Returns for each left face the index of its translate in `right`. `label` begins error messages.
std::vector<int> pair_periodic(const std::vector<Segment>& left, const std::vector<Segment>& right,
                               const std::string& label);

}  // namespace squall
