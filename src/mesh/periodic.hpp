// Pairs the faces of two periodic sides.
#pragma once

#include <string>
#include <vector>

#include "mesh/mesh.hpp"

namespace squall {

// How far partners' ends may be apart, as a share of the face's length. It passes coordinates that
// were saved with few digits, but not two sides that were meshed independently.
inline constexpr double periodic_tolerance = 1e-3;

// A face, anticlockwise round its element.
struct Segment {
  Point from;
  Point to;
  std::int64_t element_tag;
};

// For each left face, the right one that is its translate. `label` begins any error message.
std::vector<int> pair_periodic(const std::vector<Segment>& left, const std::vector<Segment>& right,
                               const std::string& label);

}  // namespace squall
