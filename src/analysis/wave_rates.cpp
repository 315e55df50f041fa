#include "analysis/wave_rates.hpp"

#include "analysis/stable_dt.hpp"
#include "base/parallel_for.hpp"

namespace squall {
namespace {

// Returns the gradients of the reference coordinates at each solution point of these elements.
std::vector<double> gradient_table(const Discretisation& discretisation, Shape shape,
                                   const std::vector<int>& elements) {
  const int dimensions = dimensions_of(shape);
  const int values = discretisation.reference(shape).point_count() * dimensions * dimensions;
  std::vector<double> table(elements.size() * values);
  parallel_for(std::ssize(elements), 1024, [&](Index first, Index last) {
    std::vector<PointMetric> metrics;
    for (Index i = first, at = first * values; i < last; ++i) {
      discretisation.metrics(shape, elements[i], metrics);
      for (const PointMetric& metric : metrics) {
        for (int k = 0; k < dimensions * dimensions; ++k)
          table[at++] = (1 / metric.jacobian) * metric.component(k, dimensions);
      }
    }
  });
  return table;
}

}  // namespace

WaveRates::WaveRates(const Job& job, const Discretisation& discretisation, const Settings& settings,
                     const std::vector<BoundaryCondition>& conditions, const PatchLayout& patches,
                     const FieldLayout& layout)
    : device_(job.device()),
      discretisation_(discretisation),
      settings_(settings),
      kernel_(device_, discretisation.dimensions()) {
  for (const Shape shape : discretisation.shapes())
    blocks_[shape] = make_block(shape, conditions, patches.blocks[shape], layout[shape]);
}

PerShape<ElementRates> WaveRates::arguments(const SolutionViews& solution, GhostView ghosts,
                                            Accumulator* max_rate, ElementScalars* local_dt) const {
  PerShape<ElementRates> rates{};
  for (const Shape shape : discretisation_.shapes()) {
    const Block& block = blocks_[shape];
    // On a large mesh a GPU thread takes several elements, and so waits less for each.
    const int rounds = device_.is_gpu() ? std::clamp(block.count / 50'000, 1, 4) : 1;
    rates[shape] = {solution[shape],
                    block.elements.data(),
                    block.count,
                    (block.count + rounds - 1) / rounds,
                    block.trilinear_maps.data(),
                    block.reference_points.data(),
                    block.gradients.data(),
                    ghosts,
                    block.ghost_points.data(),
                    {settings_.physics.gamma},
                    viscous_rate(settings_, shape),
                    courant(),
                    max_rate,
                    local_dt != nullptr ? local_dt->data<double>(shape) : nullptr};
  }
  return rates;
}

void WaveRates::launch(const PerShape<ElementRates>& arguments) const {
  for (const ElementRates& rates : arguments.values)
    kernel_(rates, Index{rates.groups} * lanes_per_element(device_.warp_size()));
}

WaveRates::Block WaveRates::make_block(Shape shape,
                                       const std::vector<BoundaryCondition>& conditions,
                                       const BlockLayout& patches,
                                       const ShapeStorage& storage) const {
  std::vector<RatedElement> elements(storage.storage_count);
  std::vector<TrilinearMap<double>> maps(shape == Shape::hex ? storage.storage_count : 0);
  std::vector<int> with_gradients;
  std::vector<GhostPoint> ghost_points;
  const int points = discretisation_.reference(shape).point_count();
  for (const int element : storage.elements()) {
    RatedElement& rated = elements[storage.storage_indices[element]];
    rated = {storage.element_offsets[element], RatedElement::straight,
             static_cast<int>(ghost_points.size())};
    const ElementNodes nodes = discretisation_.part().blocks[shape].nodes_of(element);
    if (shape == Shape::hex) {
      maps[storage.storage_indices[element]] = discretisation_.geometry(shape).trilinear_map(nodes);
    } else {
      rated.map = discretisation_.geometry(shape).straight_map(nodes);
    }
    // A GPU is short of memory bandwidth, but a CPU would spend longer on the divisions.
    if (discretisation_.has_curved_metric(shape, element) || !device_.is_gpu()) {
      rated.first_gradient = static_cast<int>(with_gradients.size()) * points;
      with_gradients.push_back(element);
    }
    for (const InflowPoint& point : inflow_points(discretisation_, conditions, shape, element))
      ghost_points.push_back(
          {patches.slots[element][point.face].read, point.flux_point, point.nearest});
    rated.last_ghost_point = static_cast<int>(ghost_points.size());
  }
  return {static_cast<int>(elements.size()),
          {device_, elements},
          {device_, maps},
          {device_, discretisation_.reference(shape).solution_points},
          {device_, gradient_table(discretisation_, shape, with_gradients)},
          {device_, ghost_points}};
}

}  // namespace squall
