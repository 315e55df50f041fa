// Where a GPU thread block keeps a patch of hexahedra, and how much shared memory that takes.
#pragma once

#include "kernels/hex/lines.hpp"
#include "kernels/patch/hex_tables.hpp"
#include "kernels/physics/state.hpp"

namespace squall {

struct HexLayout {
  int n;
  int elements;
  int rule_points = 0;
  bool can_curve = true;

  constexpr int threads() const { return elements * n * n; }

  // In global memory, the threads' lines along zeta lie side by side.
  constexpr int offset(int element, int component, HexPoint point) const {
    return (component * n + point.zeta) * threads() + (element * n + point.eta) * n + point.xi;
  }
  constexpr int state(int element, int component, int point) const {
    return offset(element, component, HexPoint::numbered(point, n));
  }
  constexpr int metric(int element, int component, int point) const {
    return state(element, component, point);
  }

  // The lines along every axis should lie in different banks of shared memory. With an even n, each
  // layer is turned by a step more than the last for that. Odd strides do nearly as well.
  constexpr int field_offset(int element, int variable, HexPoint point) const {
    if (n % 2 == 1)
      return (((variable * elements + element) * n + point.zeta) * n + point.eta) * n + point.xi;
    const auto turned = [&](unsigned i) { return static_cast<int>((i + point.zeta) % n); };
    return offset(element, variable, {turned(point.xi), turned(point.eta), point.zeta});
  }

  constexpr int field_values() const { return variables_in(3) * n * threads(); }

  // Each whole warp can filter an element.
  constexpr int filter_teams() const {
    return threads() / 32 < elements ? threads() / 32 : elements;
  }

  constexpr int patch_bytes(int value_bytes) const {
    return value_bytes * (2 * field_values() + HexGeometry::components() * elements) +
           6 * elements * static_cast<int>(sizeof(HexLink));
  }
  // A stage always has room for the entropy filter, which needs little.
  constexpr int shared_bytes(int value_bytes, bool /*filtered*/, bool viscous) const {
    const int filter_values = 4 * elements + filter_teams() * n * variables_in(3);
    const int rule_values = viscous ? 0 : hex_rule_values(rule_points, false, can_curve);
    return padded(patch_bytes(value_bytes) + value_bytes * filter_values) +
           value_bytes * rule_values;
  }
  constexpr int gradient_pass_shared_bytes(int value_bytes) const {
    return padded(patch_bytes(value_bytes) + value_bytes * (3 * field_values() + elements)) +
           value_bytes * hex_rule_values(rule_points, true, can_curve);
  }

  static constexpr int padded(int bytes) {
    constexpr int unit = alignof(HexLink);
    return (bytes + unit - 1) / unit * unit;
  }
};

}  // namespace squall
