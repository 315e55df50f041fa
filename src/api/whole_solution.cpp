#include "api/whole_solution.hpp"

#include <numeric>

namespace squall {
namespace {

// Takes each rank's values, element after element, to all the ranks. `indices` are the elements of
// every rank in turn.
template <class T>
std::vector<T> in_mesh_order(const Communicator& world, const std::vector<int>& indices,
                             const std::vector<T>& own) {
  const std::vector<T> gathered = world.allgatherv<T>(own);
  std::vector<T> values(gathered.size());
  const Index count = std::ssize(gathered) / std::ssize(indices);
  for (Index i = 0; i < std::ssize(indices); ++i)
    std::copy_n(gathered.begin() + i * count, count, values.begin() + indices[i] * count);
  return values;
}

}  // namespace

FlowFields fields_of(const SimulationView& simulation) {
  const MeshPart& part = simulation.mesh().part;
  return {"the case", simulation.config(), conserved_names(part.dimensions()), part.boundaries,
          part.dimensions()};
}

StoredFlow gather_flow(SimulationView& simulation, const Mesh& mesh) {
  const Communicator& world = simulation.job().world();
  const Discretisation& discretisation = simulation.discretisation();
  const ElementLists own = discretisation.part().mesh_indices();
  const std::shared_ptr<const HostSolution> solution = simulation.host_solution();
  PerShape<StoredFlow::Block> blocks;
  for (const Shape shape : discretisation.shapes()) {
    const std::vector<int> indices = world.allgatherv<int>(own[shape]);
    StoredFlow::Block& block = blocks[shape];
    block.order = discretisation.order();
    block.points = discretisation.reference(shape).solution_points;
    block.elements.resize(indices.size());
    std::iota(block.elements.begin(), block.elements.end(), 0);
    block.ranks = in_mesh_order(world, indices, std::vector(own[shape].size(), world.rank()));
    block.values = in_mesh_order(world, indices, solution->values(shape));
  }
  return {mesh, fields_of(simulation), simulation.time(), std::move(blocks),
          states_of(simulation.flow().mass_flow_bcs())};
}

void fill_from_whole(HostSolution& solution, const SimulationView& simulation,
                     const std::vector<double>& primitives) {
  const Discretisation& discretisation = simulation.discretisation();
  const int dimensions = discretisation.dimensions();
  const Variables names = primitive_names(dimensions);
  const Index count = discretisation.degrees_of_freedom() / std::ssize(names);
  if (std::ssize(primitives) != discretisation.degrees_of_freedom())
    throw bad_input("the solution needs {} values of each of its {} variables, and got {} in all",
                    count, names.size(), primitives.size());
  for (Index i = 0; i < std::ssize(primitives); ++i) {
    const std::string& name = names[i / count];
    if (const auto bound = unmet_bound(name, primitives[i]))
      throw bad_input("{} is {:.6g} at point {}, but must be {}", name, primitives[i], i % count,
                      *bound);
  }

  const Gas<double> gas{simulation.settings().physics.gamma};
  std::vector<double> values(names.size());
  Index first = 0;
  for (const Shape shape : discretisation.shapes()) {
    const PartBlock& block = discretisation.part().blocks[shape];
    const int points = point_count(shape, discretisation.order());
    for (int element = 0; element < block.size(); ++element) {
      for (int point = 0; point < points; ++point) {
        const Index at = first + Index{block.elements[element].mesh_index} * points + point;
        for (Index k = 0; k < std::ssize(values); ++k) values[k] = primitives[k * count + at];
        solution.set_state(shape, element, point,
                           gas.conserved(host_primitive(values.data(), dimensions)));
      }
    }
    first += Index{block.header.in_mesh} * points;
  }
}

}  // namespace squall
