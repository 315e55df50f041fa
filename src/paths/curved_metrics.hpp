// Stores the metric terms of a curved element for a fused kernel.
#pragma once

#include "paths/kernel_path.hpp"

namespace squall {

// `patch` is where the terms of the element's patch start.
template <class T>
void store_curved_metrics(const Discretisation& discretisation, Shape shape, int element,
                          const PatchFormat& format, int index_in_patch, T* patch) {
  const int dimensions = dimensions_of(shape);
  std::vector<PointMetric> metrics;
  discretisation.metrics(shape, element, metrics);
  for (int point = 0; point < std::ssize(metrics); ++point) {
    for (int component = 0; component < metric_components_in(dimensions); ++component) {
      patch[format.metric(index_in_patch, component, point)] =
          static_cast<T>(metrics[point].component(component, dimensions));
    }
  }
}

}  // namespace squall
