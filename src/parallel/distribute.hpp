// Hands each rank its part of a mesh.
#pragma once

#include <filesystem>
#include <optional>

#include "mesh/assemble.hpp"
#include "parallel/communicator.hpp"
#include "partition/mesh_part.hpp"

namespace squall {

struct DistributedMesh {
  MeshPart part;
  Owners owners;                                 // on the root only
  std::optional<std::string> partitioning = {};  // its name, if it came from the file
};

struct MeshRequest {
  std::filesystem::path path;
  MeshOptions options;
  PerShape<int> costs;
  std::optional<std::string> partitioning = {};
};

// If the file has the partitioning that is asked for, or else any with a part for each rank, the
// ranks read their own parts. Otherwise the root reads the whole mesh and divides it.
DistributedMesh distribute_mesh(const Communicator& world, const MeshRequest& request);

// As one rank has it.
DistributedMesh undivided(const Mesh& mesh);

// The partitioning that so many ranks would take from the file.
std::optional<std::string> choose_partitioning(const MeshRequest& request, int ranks);

}  // namespace squall
