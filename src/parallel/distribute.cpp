#include "parallel/distribute.hpp"

#include "base/text.hpp"
#include "io/mesh_input.hpp"

namespace squall {
namespace {

void send_blocks(const Communicator& world, const MeshPart& part) {
  for (const PartBlock& block : part.blocks.values) {
    world.send(std::vector{block.header}, part.rank);
    world.send(block.elements, part.rank);
    world.send(block.nodes, part.rank);
  }
}

void receive_blocks(const Communicator& world, MeshPart& part) {
  part.rank = world.rank();
  for (PartBlock& block : part.blocks.values) {
    std::vector<PartBlock::Header> header;
    world.receive(header, Communicator::root);
    block.header = header.front();
    world.receive(block.elements, Communicator::root);
    world.receive(block.nodes, Communicator::root);
  }
}

DistributedMesh divide_on_root(const Communicator& world, const MeshRequest& request) {
  Mesh mesh;
  DistributedMesh result;
  world.collective_try([&] {
    if (!world.is_root()) return;
    mesh = read_mesh(request.path, request.options);
    result.owners = partition_mesh(mesh, world.size(), request.costs);
  });

  MeshPart& part = result.part;
  if (world.is_root()) {
    const MeshCutter cutter(mesh, result.owners, world.size());
    for (int rank = 1; rank < world.size(); ++rank) send_blocks(world, cutter.part(rank));
    part = cutter.part(Communicator::root);
  } else {
    receive_blocks(world, part);
  }
  world.broadcast(part.file);
  world.broadcast(part.uuid);
  part.boundaries.resize(world.allgather(part.boundaries.size()).front());
  for (std::string& name : part.boundaries) world.broadcast(name);
  return result;
}

}  // namespace

DistributedMesh undivided(const Mesh& mesh) {
  DistributedMesh whole{.part = {}, .owners = partition_mesh(mesh, 1, for_every_shape(1))};
  whole.part = MeshCutter(mesh, whole.owners, 1).part(0);
  return whole;
}

std::optional<std::string> choose_partitioning(const MeshRequest& request, int ranks) {
  if (!is_pyfrm(request.path)) {
    if (!request.partitioning) return std::nullopt;
    throw bad_input(
        "{} is not a .pyfrm file, so it has no partitioning for -P to choose; leave -P out",
        request.path.string());
  }
  const PyfrmReader file(request.path);
  for (const std::string& name :
       request.partitioning ? std::vector{*request.partitioning} : file.partitioning_names()) {
    const Index parts = std::ssize(file.partitioning(name).parts);
    if (parts == ranks) return name;
    if (!request.partitioning) continue;
    throw bad_input("{}: the partitioning '{}' has {} parts, so it needs as many ranks, not {}",
                    request.path.string(), excerpt(name), parts, ranks);
  }
  return std::nullopt;
}

DistributedMesh distribute_mesh(const Communicator& world, const MeshRequest& request) {
  std::string name;
  world.collective_try([&] {
    if (world.is_root()) name = choose_partitioning(request, world.size()).value_or("");
  });
  world.broadcast(name);
  if (name.empty()) return divide_on_root(world, request);

  DistributedMesh result{.part = {}, .owners = {}, .partitioning = name};
  world.collective_try([&] {
    const PyfrmReader file(request.path);
    const StoredPartitioning partitioning = file.partitioning(name);
    if (world.is_root()) result.owners = file.owners(partitioning);
    result.part = file.read_part(partitioning, world.rank());
  });
  return result;
}

}  // namespace squall
