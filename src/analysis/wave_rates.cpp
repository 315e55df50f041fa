#include "analysis/wave_rates.hpp"

#include "analysis/stable_dt.hpp"

namespace squall {

WaveRates::WaveRates(const Job& job, const Discretisation& discretisation, const Settings& settings,
                     const std::vector<BoundaryCondition>& conditions, const PatchLayout& patches,
                     const FieldLayout& layout)
    : device_(job.device()),
      discretisation_(discretisation),
      settings_(settings),
      rates_(job, discretisation.part().size()),
      kernel_(device_) {
  for (const Shape shape : discretisation.shapes())
    blocks_.push_back(make_block(shape, conditions, patches.blocks[shape], layout[shape]));
}

void WaveRates::update(const SolutionViews& solution, GhostView ghosts,
                       ElementScalars* local_dt) const {
  double* rates = rates_.terms();
  for (const Block& block : blocks_) {
    kernel_({solution[block.shape],
             block.elements.data(),
             block.reference_points.data(),
             block.gradients.data(),
             ghosts,
             block.ghost_points.data(),
             {settings_.physics.gamma},
             viscous_rate(settings_, block.shape),
             rates,
             courant(),
             local_dt != nullptr ? local_dt->data<double>(block.shape) : nullptr},
            block.count * ElementRates::lanes_for(device_.warp_size()));
    rates += block.count;
  }
}

WaveRates::Block WaveRates::make_block(Shape shape,
                                       const std::vector<BoundaryCondition>& conditions,
                                       const BlockLayout& patches,
                                       const ShapeStorage& storage) const {
  std::vector<RatedElement> elements;
  std::vector<Tensor<double, 2>> gradients;
  std::vector<GhostPoint> ghost_points;
  std::vector<PointMetric> metrics;
  for (const int element : storage.elements()) {
    RatedElement rated{storage.element_offsets[element],
                       storage.storage_indices[element],
                       RatedElement::straight,
                       static_cast<int>(ghost_points.size()),
                       0,
                       discretisation_.geometry(shape).straight_map(
                           discretisation_.part().blocks[shape].nodes_of(element))};
    // A GPU is short of memory bandwidth, but a CPU would spend longer on the divisions.
    if (discretisation_.has_curved_metric(shape, element) || !device_.is_gpu()) {
      rated.first_gradient = static_cast<int>(gradients.size());
      discretisation_.metrics(shape, element, metrics);
      for (const auto& [xi, eta, jacobian] : metrics)
        gradients.push_back({(1 / jacobian) * xi, (1 / jacobian) * eta});
    }
    for (const InflowPoint& point : inflow_points(discretisation_, conditions, shape, element))
      ghost_points.push_back(
          {patches.slots[element][point.face].read, point.flux_point, point.nearest});
    rated.last_ghost_point = static_cast<int>(ghost_points.size());
    elements.push_back(rated);
  }
  return {shape,
          std::ssize(elements),
          {device_, elements},
          {device_, discretisation_.reference(shape).solution_points},
          {device_, gradients},
          {device_, ghost_points}};
}

}  // namespace squall
