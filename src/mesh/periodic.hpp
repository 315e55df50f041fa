// Pairs the faces of two periodic sides.
#pragma once

#include <string>
#include <vector>

#include "mesh/ring.hpp"

namespace squall {

struct PeriodicPartner {
  int index;
  int rotation;  // See orientation_of.
};

// Returns for each left face its translate in `right`. `label` begins error messages.
std::vector<PeriodicPartner> pair_periodic(const Mesh& mesh, const std::vector<ElementFace>& left,
                                           const std::vector<ElementFace>& right,
                                           const std::string& label);

}  // namespace squall
