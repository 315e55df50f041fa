#include "parallel/distribute.hpp"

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

}  // namespace

DistributedMesh distribute_mesh(const Communicator& world, const std::function<Mesh()>& read,
                                const PerShape<int>& costs) {
  Mesh mesh;
  DistributedMesh result;
  world.together([&] {
    if (!world.is_root()) return;
    mesh = read();
    result.owners = partition_mesh(mesh, world.size(), costs);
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
  part.boundaries.resize(world.all(part.boundaries.size()).front());
  for (std::string& name : part.boundaries) world.broadcast(name);
  return result;
}

}  // namespace squall
