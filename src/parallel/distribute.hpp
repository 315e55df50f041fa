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
  Owners owners;                                 // Only the root has the owners.
  std::optional<std::string> partitioning = {};  // The name is set if the file supplied the parts.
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

// Returns the whole mesh as the part of a single rank.
DistributedMesh undivided(const Mesh& mesh);

// Returns the name of the partitioning that `ranks` ranks would take from the file, if any.
std::optional<std::string> choose_partitioning(const MeshRequest& request, int ranks);

}  // namespace squall
