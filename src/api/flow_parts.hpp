// What a Flow of the public library holds.
#pragma once

#include "partition/mesh_part.hpp"
#include "post/stored_flow.hpp"
#include "squall/flow.hpp"

namespace squall {

// The flows of one case share this.
struct WholeMesh {
  Mesh mesh;
  std::optional<MeshPart> part = {};  // This is made when a point is first looked for.
};

struct Flow::Parts {
  std::shared_ptr<WholeMesh> whole;
  StoredFlow flow;
  std::map<std::string, std::map<std::string, std::string>> stats = {};
};

// Refuses a position that is not finite, or not in the plane of a 2D flow.
std::vector<Point> as_points(const std::vector<Position>& positions, int dimensions);

}  // namespace squall
