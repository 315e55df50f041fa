// The viscous terms of a patch on the CPU.
#pragma once

#include "kernels/fused_cpu/faces.hpp"
#include "kernels/fused_cpu/geometry.hpp"

namespace squall {

template <class V>
struct SimdViscous {
  using T = typename V::Scalar;
  using Lanes = typename V::Lanes;
  static constexpr int lanes = V::lanes;

  // Finds the common solution on `packs` packs of faces from their traces. The gathered states are
  // kept, so that the common and one-sided fluxes need not gather them again.
  [[gnu::noinline, gnu::flatten]] void find_common_solution(int packs) const {
    const int n = plan.n;
    const Gas<V> gas{V(arguments.stage.gas.gamma)};
    const Ldg<V> ldg = arguments.stage.viscous.ldg.template as<V>();
    const FaceValues<V> solutions = scratch.common_solutions;
    FaceSides<V>* kept = scratch.sides;
    for (int pack = 0; pack < packs; ++pack) {
      const FaceTraits<Lanes> traits = pack_traits(pack);
      SidesWalk<V> walk(plan, arguments.tables, patch, pack, scratch);
      FaceSides<V> sides = walk.first();
      for (int point = 0; point < n; ++point) {
        if (point > 0) sides = walk.next(point, sides);
        *kept++ = sides;
        solutions(pack, point).store(ldg.common_solution(gas, sides.left, sides.right, traits));
      }
      prefetcher.tick();
    }
  }

  // Finds the gradient of a pack from the common solutions, and extrapolates it to the faces.
  // Depending on the pass, it also stores the volume fluxes or the gradient itself.
  [[gnu::noinline, gnu::flatten]] void differentiate(int pack, unsigned perimeter_faces) const {
    const StageArguments<T>& stage = arguments.stage;
    const int points = plan.points;
    const Index first = (patch * plan.limits.elements + pack * lanes) * plane_variables * points;
    const auto* const solution = reinterpret_cast<const State<V>*>(stage.registers.input + first);
    const PackGeometry<V> geometry(plan, arguments.tables, patch, pack);
    const Metric<V>* const metrics = geometry.at_points(scratch.metrics);
    if (stage.viscous.diffusion.has_artificial) sense_shocks(solution, pack);
    State<V>* x = scratch.gradient;
    State<V>* y = x + points;
    operators.differentiate(
        plan,
        {solution, scratch.common_solutions, scratch.links + pack * lanes, plan.limits.elements}, x,
        prefetcher);

    const ViscousPass pass = stage.viscous.pass;
    const bool has_rule = plan.form.has_rule();
    const VolumeFluxes fluxes = volume_fluxes(pack);
    for (int point = 0; point < points; ++point) {
      const Metric<V>& metric = metrics[point];
      const Gradient<State<V>> gradient = metric.gradient(Vec2<State<V>>{x[point], y[point]});
      x[point] = gradient.x;
      y[point] = gradient.y;
      if (pass == ViscousPass::fluxes && !has_rule) {
        fluxes.set(point, {solution[point], gradient}, metric);
      } else if (pass == ViscousPass::gradients) {
        reinterpret_cast<State<V>*>(stage.viscous.gradient.x + first)[point] = gradient.x;
        reinterpret_cast<State<V>*>(stage.viscous.gradient.y + first)[point] = gradient.y;
      }
    }
    if (pass == ViscousPass::fluxes && has_rule) find_rule_fluxes(geometry, solution, pack);
    const unsigned wanted = pass == ViscousPass::fluxes ? weighted_faces(pack) : perimeter_faces;
    operators.extrapolate(plan, x, wanted, scratch.gradient_x.of_pack(pack, plan.limits.elements),
                          prefetcher);
    operators.extrapolate(plan, y, wanted, scratch.gradient_y.of_pack(pack, plan.limits.elements),
                          prefetcher);
  }

  // Publishes the one-sided fluxes of the patch's first `count` faces.
  [[gnu::noinline, gnu::flatten]] void publish_one_sided_fluxes(int count) const {
    const ViscousArguments<T> viscous = arguments.stage.viscous;
    const PatchFace* const faces = patch_faces(plan, arguments.tables, patch);
    const auto slot_at = [&](int side) {
      return arguments.tables.perimeter[patch * plan.limits.perimeter + side - own_sides()]
          .write_slot;
    };
    for (int first = 0; first < count; first += lanes) {
      const auto publish = [&](bool is_left) {
        each_one_sided_flux(
            first / lanes, is_left, [&](int point, const State<V>& one_sided_fluxes) {
              for (int lane = 0; lane < std::min(lanes, count - first); ++lane) {
                const PatchFace face = faces[first + lane];
                const int other = is_left ? face.right() : face.left();
                if (other < own_sides()) continue;
                viscous.one_sided_fluxes.store(
                    slot_at(other), is_left ? point : face.right_point(point, plan.n),
                    State<T>{{one_sided_fluxes[0][lane], one_sided_fluxes[1][lane],
                              one_sided_fluxes[2][lane], one_sided_fluxes[3][lane]}});
              }
            });
      };
      for (const bool is_left : {true, false}) {
        if (weight(is_left) != 0) publish(is_left);
      }
    }
    for (int i = 0; i < count; ++i) {
      if (faces[i].kind() != FaceKind::interior)
        publish_boundary(i, faces[i], slot_at(faces[i].right()));
    }
  }

  // Finds the common fluxes of `packs` packs of faces. The one-sided fluxes from beyond the
  // perimeter are stored where those sides' x gradients would be.
  [[gnu::noinline, gnu::flatten]] void solve(int packs) const {
    receive_slots(plan, arguments.tables, patch, arguments.stage.viscous.one_sided_fluxes,
                  scratch.gradient_x, [](int /*side*/) {});
    const Ldg<V> ldg = arguments.stage.viscous.ldg.template as<V>();
    const Gas<V> gas{V(arguments.stage.gas.gamma)};
    State<V>* const sums = scratch.gradient;  // That array is idle by now.
    for (int pack = 0; pack < packs; ++pack) {
      const FaceTraits<Lanes> traits = pack_traits(pack);
      for (int point = 0; point < plan.n; ++point) {
        const auto& [left, right, normal] = scratch.sides[pack * plan.n + point];
        sums[point] = inviscid_flux(arguments.stage.riemann, gas, left, right, normal, traits) +
                      ldg.penalty(left, right, normal, traits);
        prefetcher.tick();
      }
      const Lanes is_boundary = traits.is_boundary;
      for (const bool is_left : {true, false}) {
        const Lanes counts = weight(is_left) == 0 ? (is_left ? Lanes{} : is_boundary)
                                                  : (is_left ? ~is_boundary : ~Lanes{});
        if (!V::any(counts)) continue;
        each_one_sided_flux(pack, is_left, [&](int point, const State<V>& one_sided_flux) {
          sums[point] = select(counts, sums[point] + one_sided_flux, sums[point]);
        });
      }
      for (int point = 0; point < plan.n; ++point)
        scratch.face_fluxes(pack, point).store(sums[point]);
    }
  }

  // Gives every side of a pack's elements their artificial viscosity.
  [[gnu::noinline]] void sense_shocks(const State<V>* solution, int pack) const {
    const ModeSquares<V> squares = operators.square_modes(plan, solution);
    const V epsilon = V::from_lanes([&](int lane) {
      return arguments.stage.viscous.artificial.of(
          ModeSquares<T>{squares.highest[lane], squares.all[lane]});
    });
    for (int face = 0; face < plan.element_faces; ++face)
      scratch.epsilons[face * plan.limits.elements / lanes + pack] = epsilon;
  }

  // Holds what the fluxes at a pack's volume points have in common.
  struct VolumeFluxes {
    Gas<V> gas;
    Diffusion<V> diffusion;
    const V* epsilon;
    State<V>* xi;
    State<V>* eta;

    SQUALL_INLINE void set(int point, const StateAndGradient<V>& flow,
                           const Metric<V>& metric) const {
      const DiffusiveFlux<V> diffusive = diffusion.flux(flow, epsilon);
      const Primitive<V> w = gas.primitive(flow.state);
      xi[point] = diffusive.added_to(euler_flux(flow.state, w, metric.xi()), metric.xi());
      eta[point] = diffusive.added_to(euler_flux(flow.state, w, metric.eta()), metric.eta());
    }
  };

  SQUALL_INLINE VolumeFluxes volume_fluxes(int pack) const {
    const int points = plan.form.volume_points();
    State<V>* const xi = scratch.volume_fluxes + 2 * points * pack;
    return {{V(arguments.stage.gas.gamma)},
            arguments.stage.viscous.diffusion.template as<V>(),
            scratch.epsilons + pack,
            xi,
            xi + points};
  }

  [[gnu::noinline, gnu::flatten]] void find_rule_fluxes(const PackGeometry<V>& geometry,
                                                        const State<V>* solution, int pack) const {
    const int count = plan.form.rule_points;
    const Metric<V>* const metrics = geometry.at_rule(operators, scratch);
    State<V>* const u = scratch.rule_states;
    State<V>* const x = u + count;
    State<V>* const y = x + count;
    operators.interpolate(plan, solution, u);
    operators.interpolate(plan, scratch.gradient, x);
    operators.interpolate(plan, scratch.gradient + plan.points, y);
    const VolumeFluxes fluxes = volume_fluxes(pack);
    for (int point = 0; point < count; ++point)
      fluxes.set(point, {u[point], {x[point], y[point]}}, metrics[point]);
    operators.project(plan, fluxes.xi);
  }

  const T* side_epsilons() const { return reinterpret_cast<const T*>(scratch.epsilons); }
  T weight(bool is_left) const { return arguments.stage.viscous.ldg.weight(is_left); }
  int own_sides() const { return plan.element_faces * plan.limits.elements; }

  // Returns a bit for each face on which any of a pack's elements has a one-sided flux.
  SQUALL_INLINE unsigned weighted_faces(int pack) const {
    unsigned faces = 0;
    for (int face = 0; face < plan.element_faces; ++face) {
      const auto* const links = scratch.links + face * plan.limits.elements + pack * lanes;
      const Lanes is_right = (*reinterpret_cast<const Lanes*>(links) & Link::right) != 0;
      if ((weight(true) != 0 && V::any(~is_right)) || (weight(false) != 0 && V::any(is_right)))
        faces |= 1U << face;
    }
    return faces;
  }

  SQUALL_INLINE FaceTraits<Lanes> pack_traits(int pack) const {
    const PatchFace* const faces = patch_faces(plan, arguments.tables, patch);
    const int last = plan.limits.faces(plan.element_faces) - 1;
    const V kinds = V::from_lanes([&](int lane) {
      return static_cast<int>(faces[std::min(pack * lanes + lane, last)].kind());
    });
    const auto from = [&](FaceKind kind) { return kinds >= V(static_cast<int>(kind)); };
    return {from(FaceKind::open), from(FaceKind::slip_wall), from(FaceKind::adiabatic_wall),
            from(FaceKind::isothermal_wall), V::any(from(FaceKind::adiabatic_wall))};
  }

  // Calls take(point, one-sided flux) for one side of a pack of faces.
  template <class Take>
  SQUALL_INLINE void each_one_sided_flux(int pack, bool is_left, const Take& take) const {
    const int n = plan.n;
    const auto* const links = (is_left ? scratch.lefts : scratch.rights) + pack * lanes;
    const Lanes side = *reinterpret_cast<const Lanes*>(links) >> Link::flag_bits;
    const Lanes is_outer = side >= own_sides();
    const Diffusion<V> diffusion = arguments.stage.viscous.diffusion.template as<V>();
    const V epsilon = diffusion.has_artificial ? V::gather(side_epsilons(), side) : V(0);
    const V side_weight(weight(is_left));
    Walk<V> xs(scratch.gradient_x, links, n);
    Walk<V> ys(scratch.gradient_y, links, n);
    for (int point = 0; point < n; ++point) {
      const FaceSides<V>& sides = scratch.sides[pack * n + point];
      const StateAndGradient<V> flow{is_left ? sides.left : sides.right, {xs.next(), ys.next()}};
      take(point, select(is_outer, flow.gradient.x,
                         diffusion.flux(flow, &epsilon).along(side_weight * sides.normal)));
      prefetcher.tick();
    }
  }

  void publish_boundary(int number, PatchFace face, int slot) const {
    const StageArguments<T>& stage = arguments.stage;
    const int curved_patch = arguments.tables.curved_patch(patch);
    const Vec2<T>* const normals = arguments.tables.normals_of(
        patch, curved_patch, plan.limits.faces(plan.element_faces), plan.n);
    for (int point = 0; point < plan.n; ++point) {
      const State<T>& inside = scratch.traces.at(face.left(), point);
      const auto common = [&] {
        return stage.viscous.ldg.common_solution(
            stage.gas, inside, scratch.traces.at(face.right(), point), traits_of(face.kind()));
      };
      stage.viscous.one_sided_fluxes.face(slot)[point] = stage.one_sided_flux(
          {inside,
           {scratch.gradient_x.at(face.left(), point), scratch.gradient_y.at(face.left(), point)}},
          side_epsilons() + face.left(),
          normals[curved_patch < 0 ? number : number * plan.n + point], true, face.kind(), slot,
          point, common);
    }
  }

  const SimdPlan<T>& plan;
  const PatchArguments<T>& arguments;
  const PackOperators<V>& operators;
  Index patch;
  const SimdScratch<V>& scratch;
  Prefetcher& prefetcher;
};

}  // namespace squall
