#include "analysis/wave_rates.hpp"

#include "analysis/stable_dt.hpp"
#include "base/parallel_for.hpp"

namespace squall {

WaveRates::WaveRates(const Job& job, const Discretisation& discretisation, const Settings& settings,
                     const std::vector<BoundaryCondition>& conditions, const PatchLayout& patches,
                     const FieldLayout& layout)
    : discretisation_(discretisation),
      settings_(settings),
      rates_(job, 1, discretisation.part().size()),
      kernel_(job.device()) {
  Device& device = job.device();
  for (const Shape shape : discretisation.shapes()) {
    const std::vector<int> elements = layout[shape].elements();
    blocks_.push_back({shape,
                       std::ssize(elements),
                       {device, elements},
                       {device, layout[shape].storage_indices},
                       {device, gradients(shape, elements)}});
    list_ghost_points(device, conditions, patches.blocks[shape], elements, blocks_.back());
  }
}

void WaveRates::update(const SolutionViews& solution, GhostView ghosts,
                       ElementScalars* local_dt) const {
  double* rates = rates_.terms();
  for (const Block& block : blocks_) {
    kernel_({solution[block.shape],
             block.elements.data(),
             block.count,
             block.gradients.data(),
             ghosts,
             block.first_ghost_points.data(),
             block.ghost_points.data(),
             {settings_.physics.gamma},
             viscous_rate(settings_, block.shape),
             rates,
             courant(),
             block.storage_indices.data(),
             local_dt != nullptr ? local_dt->data<double>(block.shape) : nullptr},
            block.count);
    rates += block.count;
  }
}

std::vector<double> WaveRates::gradients(Shape shape, const std::vector<int>& elements) const {
  const Index count = std::ssize(elements);
  std::vector<double> table(count * 4 * discretisation_.reference(shape).point_count());
  parallel_for(count, 1024, [&](Index first, Index last) {
    std::vector<PointMetric> metrics;
    for (Index i = first; i < last; ++i) {
      discretisation_.metrics(shape, elements[i], metrics);
      for (Index point = 0; point < std::ssize(metrics); ++point) {
        const auto& [xi, eta, jacobian] = metrics[point];
        store_state(&table[4 * point * count + i], count,
                    (1 / jacobian) * State<double>{{xi.x, xi.y, eta.x, eta.y}});
      }
    }
  });
  return table;
}

void WaveRates::list_ghost_points(Device& device, const std::vector<BoundaryCondition>& conditions,
                                  const BlockLayout& layout, const std::vector<int>& elements,
                                  Block& block) const {
  std::vector<int> firsts{0};
  std::vector<GhostPoint> points;
  for (const int element : elements) {
    for (const InflowPoint& point :
         inflow_points(discretisation_, conditions, block.shape, element)) {
      points.push_back({layout.slots[element][point.face].read, point.flux_point, point.nearest});
    }
    firsts.push_back(static_cast<int>(points.size()));
  }
  block.first_ghost_points = {device, firsts};
  block.ghost_points = {device, points};
}

}  // namespace squall
