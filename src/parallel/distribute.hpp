// Hands each rank its part of a mesh.
#pragma once

#include <filesystem>

#include "parallel/communicator.hpp"
#include "partition/mesh_part.hpp"

namespace squall {

struct DistributedMesh {
  MeshPart part;
  Owners owners;  // on the root only
};

// The root calls `read`, and partitions what it returns.
DistributedMesh distribute_mesh(const Communicator& world, const std::function<Mesh()>& read,
                                const PerShape<int>& costs);

}  // namespace squall
