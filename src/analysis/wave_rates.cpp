#include "analysis/wave_rates.hpp"

#include "analysis/stable_dt.hpp"
#include "base/parallel_for.hpp"

namespace squall {

WaveRates::WaveRates(const ControllerContext& context)
    : context_(context),
      rates_(context.job, 1, context.discretisation.part().size()),
      kernel_(context.job.device()) {
  Device& device = context.job.device();
  for (const Shape shape : context.discretisation.shapes()) {
    const ShapeStorage& format = context.stepper.format(shape);
    const std::vector<int> elements = format.elements();
    blocks_.push_back({shape,
                       std::ssize(elements),
                       {device, elements},
                       {device, format.storage_indices},
                       {device, gradients(shape, elements)}});
    list_ghost_points(blocks_.back(), elements);
  }
}

void WaveRates::update() const {
  const SolutionViews solution = context_.stepper.solution();
  double* rates = rates_.terms();
  for (const Block& block : blocks_) {
    kernel_({solution[block.shape],
             block.elements.data(),
             block.count,
             block.gradients.data(),
             context_.stepper.ghosts(),
             block.first_ghost_points.data(),
             block.ghost_points.data(),
             {context_.settings.gamma},
             viscous_rate(context_.settings, block.shape),
             rates,
             courant(),
             block.storage_indices.data(),
             context_.stepper.local_dt(block.shape)},
            block.count);
    rates += block.count;
  }
}

std::vector<double> WaveRates::gradients(Shape shape, const std::vector<int>& elements) const {
  const Index count = std::ssize(elements);
  std::vector<double> table(count * 4 * context_.discretisation.reference(shape).point_count());
  parallel_for(count, 1024, [&](Index first, Index last) {
    std::vector<PointMetric> metrics;
    for (Index i = first; i < last; ++i) {
      context_.discretisation.metrics(shape, elements[i], metrics);
      for (Index point = 0; point < std::ssize(metrics); ++point) {
        const auto& [xi, eta, jacobian] = metrics[point];
        store_state(&table[4 * point * count + i], count,
                    (1 / jacobian) * State<double>{{xi.x, xi.y, eta.x, eta.y}});
      }
    }
  });
  return table;
}

void WaveRates::list_ghost_points(Block& block, const std::vector<int>& elements) const {
  const BlockLayout& layout = context_.stepper.layout().blocks[block.shape];
  std::vector<int> firsts{0};
  std::vector<GhostPoint> points;
  for (const int element : elements) {
    for (const InflowPoint& point :
         inflow_points(context_.discretisation, context_.conditions, block.shape, element)) {
      points.push_back({layout.slots[element][point.face].read, point.flux_point, point.nearest});
    }
    firsts.push_back(static_cast<int>(points.size()));
  }
  block.first_ghost_points = {context_.job.device(), firsts};
  block.ghost_points = {context_.job.device(), points};
}

}  // namespace squall
