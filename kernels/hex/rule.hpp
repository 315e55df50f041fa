// Flux anti-aliasing on hexahedra: the flux is taken at the points of a rule, and projected.
//
// The rule is a product of line rules of q points, so values go to and from it along one axis after
// another, in place. Fast memory has room for one element's, or one pack's, which all the threads
// therefore share. They are stored [component][zeta][eta][xi].
#pragma once

#include "kernels/hex/patch.hpp"

namespace squall {

template <class Team>
struct HexRule {
  using Patch = HexPatch<Team>;
  using T = typename Team::Scalar;
  using V = typename Team::Real;
  using Thread = typename Team::Thread;

  static constexpr int n = Team::n;
  static constexpr int variables = Patch::variables;

  // Leaves the divergence of the projected flux in the sums. It lacks the common fluxes.
  template <class Block, class Flux>
  SQUALL_INLINE void take_divergence(Block& block, const Flux& flux) const {
    block.sync();
    SQUALL_UNROLL_BY(1)
    for (int element = 0; element < Team::elements; element += Team::lanes) {
      // The rows of S are polynomials of the solution's order, so they are interpolated as it is.
      const int inputs = Flux::fields * variables + (is_curved(element).any ? 9 : 0);
      const int q = points();
      share(block, inputs * n * n, [this, &flux, element](int i) { load_line(flux, element, i); });
      share(block, inputs * q * n, [this](int i) { interpolate<1>(i); });
      share(block, inputs * q * q, [this](int i) { interpolate<2>(i); });
      share(block, q * q * q, [this, &flux, element](int i) { find_flux(flux, element, i); });
      share(block, variables * q * q, [this](int i) { project<2>(0, i); });
      share(block, variables * q * n, [this](int i) { project<1>(0, i); });
      share(block, variables * n * n, [this, element](int i) { project<0>(element, i); });
    }
  }

  Patch patch;
  V* values;

  SQUALL_INLINE int points() const { return patch.team.rule_points(); }
  SQUALL_INLINE QuadOperators op() const { return {n, points()}; }
  SQUALL_INLINE int stride(int axis) const {
    return (axis > 0 ? points() : 1) * (axis > 1 ? points() : 1) * (axis > 2 ? points() : 1);
  }
  SQUALL_INLINE static Thread first_thread(int element) { return {element * n * n}; }
  SQUALL_INLINE Flag<typename Team::Mask> is_curved(int element) const {
    return patch.team.face(first_thread(element), {0, false}).is_curved;
  }

  template <class Block, class Work>
  SQUALL_INLINE void share(Block& block, int items, const Work& work) const {
    block.each([this, items, work](const Thread& thread) {
      Team::each_item(thread, items, [&](int item) {
        if (item % 4 == 0) patch.team.pace();
        work(item);
      });
    });
    block.sync();
  }

  // An item is one component on one line. The earlier axes have q points, and the later ones n.
  struct Item {
    int component;
    HexLine line;
    V* first;
  };

  template <int Axis>
  SQUALL_INLINE Item item(unsigned number) const {
    const unsigned across = Axis > 0 ? points() : n;
    const unsigned layers = Axis > 1 ? points() : n;
    const auto component = static_cast<int>(number / across / layers);
    const HexLine line{Axis, static_cast<int>(number % across),
                       static_cast<int>(number / across % layers)};
    const auto [xi, eta, zeta] = line[0];
    return {component, line,
            values + xi + eta * stride(1) + zeta * stride(2) + component * stride(3)};
  }

  template <class Value>
  SQUALL_INLINE void to_rule(const Value& value, V* first, int axis) const {
    V line[n];
    SQUALL_UNROLL
    for (int i = 0; i < n; ++i) line[i] = value(i);
    SQUALL_UNROLL
    for (int to = 0; to < points(); ++to) {
      V sum = patch.lines.constant(op().to_rule(to, 0)) * line[0];
      SQUALL_UNROLL
      for (int i = 1; i < n; ++i)
        sum = madd(patch.lines.constant(op().to_rule(to, i)), line[i], sum);
      first[to * stride(axis)] = sum;
    }
  }

  template <class Flux>
  SQUALL_INLINE void load_line(const Flux& flux, int element, int number) const {
    const Item at = item<0>(number);
    const int row_component = at.component - Flux::fields * variables;
    const auto value = [&](int i) -> V {
      if (row_component >= 0) return patch.curved_metric(element, row_component, at.line[i]);
      return Patch::at(flux.field(at.component / variables), element, at.line[i],
                       at.component % variables);
    };
    to_rule(value, at.first, 0);
  }

  template <int Axis>
  SQUALL_INLINE void interpolate(int number) const {
    V* const first = item<Axis>(number).first;
    to_rule([&](int i) { return first[i * stride(Axis)]; }, first, Axis);
  }

  // The fluxes along the three rows of S take the place of a point's inputs.
  template <class Flux>
  SQUALL_INLINE void find_flux(const Flux& flux, int element, int point) const {
    V* const first = values + point;
    const auto along = flux.at_rule_point(element, [&](int field) {
      return load_state<3>(first + field * variables * stride(3), stride(3));
    });
    const auto [xi, eta, zeta] = HexPoint::numbered(point, points());
    const auto abscissa = [&](int i) { return patch.lines.constant(op().rule_abscissa(i)); };
    Tensor<V, 3> rows = metric_rows(
        patch.tangents(first_thread(element), 2, abscissa(xi), abscissa(eta)).at(abscissa(zeta)));
    if (const auto curved = is_curved(element); curved.any) {
      const V* const stored = first + Flux::fields * variables * stride(3);
      const auto row = [&](int i) {
        return make_vec<3>([&](int axis) { return stored[(3 * i + axis) * stride(3)]; });
      };
      rows = select(curved.lanes, make_vec<3>(row), rows);
    }
    store_state(first, stride(3), along(rows.x));
    store_state(first + variables * stride(3), stride(3), along(rows.y));
    store_state(first + 2 * variables * stride(3), stride(3), along(rows.z));
  }

  // Adds an operator's product with a line of the rule to the sums.
  template <class Entry>
  SQUALL_INLINE void from_rule(const Entry& entry, const V* first, int axis, V (&sums)[n]) const {
    SQUALL_UNROLL
    for (int from = 0; from < points(); ++from) {
      const V value = first[from * stride(axis)];
      SQUALL_UNROLL
      for (int i = 0; i < n; ++i)
        sums[i] = madd(patch.lines.constant(entry(i, from)), value, sums[i]);
    }
  }

  // Projects one variable of each flux along an axis. The axis's own flux is differentiated too,
  // and takes in the derivatives along the later axes, which lie in the place of the next flux.
  template <int Axis>
  SQUALL_INLINE void project(int element, int number) const {
    const Item at = item<Axis>(number);
    const auto projection = [&](int to, int from) { return op().from_rule(to, from); };
    const auto derivative = [&](int to, int from) { return op().rule_divergence(to, from); };
    SQUALL_UNROLL
    for (int flux = 0; flux <= Axis; ++flux) {
      V* const first = at.first + flux * variables * stride(3);
      V sums[n];
      SQUALL_UNROLL
      for (V& sum : sums) sum = V(0);
      flux == Axis ? from_rule(derivative, first, Axis, sums)
                   : from_rule(projection, first, Axis, sums);
      if (flux == Axis && Axis < 2)
        from_rule(projection, first + variables * stride(3), Axis, sums);
      SQUALL_UNROLL
      for (int i = 0; i < n; ++i) {
        (Axis > 0 ? first[i * stride(Axis)]
                  : Patch::at(patch.shared.sums, element, at.line[i], at.component)) = sums[i];
      }
    }
  }
};

}  // namespace squall
