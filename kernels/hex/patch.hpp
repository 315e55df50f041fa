// What both passes of a stage do with a patch of hexahedra, on a GPU or on a CPU.
//
// A *thread* takes one line of an element along each axis in turn, and *fields* in fast memory turn
// one into another. `Team` is the policy: HexThreads has a GPU thread for each line of each
// element, and HexLanes loops over the lines with an element in each SIMD lane. No thread keeps
// anything from one phase to the next.
#pragma once

#include "kernels/hex/face.hpp"
#include "kernels/hex/lines.hpp"
#include "kernels/hex/mail.hpp"
#include "kernels/patch/arguments.hpp"
#include "kernels/patch/line_operators.hpp"

namespace squall {

template <class Team>
class HexPatch {
 public:
  using T = typename Team::Scalar;
  using V = typename Team::Real;
  using Values = State<V, 3>;
  using Thread = typename Team::Thread;
  using Field = typename Team::Field;
  using Face = HexFace<typename Team::Mask>;

  static constexpr int n = Team::n;
  static constexpr int elements = Team::elements;
  static constexpr int variables = variables_in(3);
  static constexpr int register_values = variables * n * n * n * elements;
  static constexpr int variable_stride = Team::offset(0, variables, 1, {});

  struct Shared {
    Field solution;
    Field sums;
    typename Team::Room room;
  };

  struct Sides {
    Values left, right;
  };

  SQUALL_INLINE HexPatch(const PatchArguments<T>& arguments, const T* operators, Index patch,
                         Shared& shared)
      : stage(arguments.stage),
        tables(arguments.hexahedra),
        lines{operators},
        patch(patch),
        shared(shared),
        team(arguments, patch, shared.room) {}

  // Loads the tables and the solution, unless the launch is called off. `prefetch(thread)` names
  // what else the pass will read.
  template <class Block, class Prefetch>
  SQUALL_INLINE bool load(Block& block, const Prefetch& prefetch) const {
    block.each([this](const Thread& thread) { team.load_tables(thread); });
    block.await_previous_stage();
    block.each([this](const Thread& thread) {
      SQUALL_UNROLL
      for (int i = 0; i < n; ++i) {
        const HexPoint point = line_of(thread, 2)[i];
        SQUALL_UNROLL
        for (int k = 0; k < variables; ++k)
          Team::copy(at(shared.solution, thread.element(), point, k),
                     Team::at(stage.registers.input + place(thread.element(), point, k)));
      }
      Team::finish_copies();
    });
    if (block.is_called_off()) return false;
    block.sync();
    block.each(prefetch);
    if (stage.registers.update != Update::none) team.note_traces(block, *this);
    return true;
  }

  SQUALL_INLINE bool has_rule() const { return team.rule_points() > 0; }

  // Takes the corrected divergence of a flux, whose variables before `first` are 0.
  //
  //   flux.out(thread, end)      is the flux out of the element at the end of a line.
  //   flux.field(i)              is one of the `Flux::fields` fields that the flux depends on.
  //   flux.at(element, get)      gives the flux along any direction, where field i holds get(i).
  //   flux.has_begun_sums()      says whether the sums already hold part of the divergence.
  //   flux.prefetch(thread)      precedes the last axis.
  //   flux.finish(thread, sums)  takes the divergence on a line along zeta.
  //
  // With a rule, only the faces are left to do. A team with room for them first fills three
  // `tables`, and so finds each point's flux once, not once for each axis. A GPU unrolls the loop
  // `Unrolled` times.
  template <int Unrolled, class Block, class Flux>
  SQUALL_INLINE void take_divergence(Block& block, int first, const Flux& flux,
                                     Field* tables) const {
    if constexpr (Team::tabulates_fluxes) tabulate(block, flux, tables);
    SQUALL_UNROLL_BY(Unrolled)
    for (int axis = 0; axis < 3; ++axis) {
      block.each([this, axis, first, &flux, tables](const Thread& thread) {
        const HexLine line = line_of(thread, axis);
        if (axis == 2) flux.prefetch(thread);
        Values sums[n];
        differentiate(thread, axis, flux, tables, sums);
        SQUALL_UNROLL
        for (int i = 0; i < n; ++i) {
          if (axis > 0 || flux.has_begun_sums())
            sums[i] = sums[i] + from(first, get(shared.sums, thread, line[i]));
          if (axis < 2) set(shared.sums, thread, line[i], sums[i], first);
        }
        if (axis == 2) flux.finish(thread, sums);
      });
      block.sync_groups_of(n * n);
    }
  }

  SQUALL_INLINE static HexLine line_of(const Thread& thread, int axis) {
    return {axis, thread.line() % n, thread.line() / n};
  }

  // Returns the variables from `first` on, with 0 for the others.
  SQUALL_INLINE static Values from(int first, Values values) {
    if (first > 0) values[0] = V(0);
    return values;
  }

  // `get` and `set` address a field, and `read` and `write` a register.
  SQUALL_INLINE static V& at(Field& field, int element, HexPoint point, int variable = 0) {
    return Team::at(field.values + Team::field_offset(element, variable, point));
  }
  SQUALL_INLINE static Values get(Field& field, int element, HexPoint point) {
    return load_state<3>(&at(field, element, point), Team::field_offset(0, 1, {}) / Team::lanes);
  }
  SQUALL_INLINE static Values get(Field& field, const Thread& thread, HexPoint point) {
    return get(field, thread.element(), point);
  }
  SQUALL_INLINE static void set(Field& field, const Thread& thread, HexPoint point,
                                const Values& values, int first = 0) {
    SQUALL_UNROLL
    for (int k = 0; k < variables; ++k) {
      if (k >= first) at(field, thread.element(), point, k) = values[k];
    }
  }

  SQUALL_INLINE Index place(int element, HexPoint point, int variable = 0) const {
    return patch * register_values + Team::offset(element, variables, variable, point);
  }
  SQUALL_INLINE Values read(const T* values, const Thread& thread, HexPoint point) const {
    return load_state<3>(&Team::at(values + place(thread.element(), point)),
                         variable_stride / Team::lanes);
  }
  SQUALL_INLINE void write(T* to, const Thread& thread, HexPoint point, const Values& values,
                           int first = 0) const {
    SQUALL_UNROLL
    for (int k = 0; k < variables; ++k) {
      if (k >= first) Team::at(to + place(thread.element(), point, k)) = values[k];
    }
  }

  // Returns a field's trace at one point of a face. Its bits are the same whichever thread asks.
  SQUALL_INLINE Values trace(Field& field, int element, HexEnd end, int point) const {
    const HexLine line{end.axis, point % n, point / n};
    return lines.extrapolate([&](int i) { return get(field, element, line[end.inwards(i, n)]); });
  }
  SQUALL_INLINE Values trace(Field& field, const Thread& thread, HexEnd end) const {
    return trace(field, thread.element(), end, thread.line());
  }

  // This loads the line only once.
  SQUALL_INLINE void trace_both_ends(Field& field, const Thread& thread, int axis,
                                     Values (&traces)[2]) const {
    traces[0] = trace(field, thread, {axis, false});
    traces[1] = trace(field, thread, {axis, true});
  }

  SQUALL_INLINE const HexLink& link(int element, HexEnd end) const {
    return team.links()[end.face() * elements + element];
  }

  // Returns the two traces of the solution at the end of a thread's line, or 0 for one not wanted.
  SQUALL_INLINE Sides sides(const Thread& thread, HexEnd end, const Face& face,
                            bool wants_own = true, bool wants_other = true) const {
    const Values own = wants_own ? trace(shared.solution, thread, end) : Values::filled(V(0));
    const Values other = wants_other ? team.trace_across(*this, thread, end) : Values::filled(V(0));
    return {select(face.is_left.lanes, own, other), select(face.is_left.lanes, other, own)};
  }

  // Returns the normal out of the left element.
  SQUALL_INLINE Vec3<V> normal(const Thread& thread, HexEnd end, const Face& face) const {
    const int first = HexGeometry::normal(end.face());
    const HexLine line = line_of(thread, end.axis);
    Vec3<V> straight = LinearNormal<V>{geometry(thread, first), geometry(thread, first + 3),
                                       geometry(thread, first + 6)}
                           .at(lines.abscissa(line.s), lines.abscissa(line.t));
    if (!face.has_curved_normal.any) return straight;
    const Index row = (Index{tables.curved_patches[patch]} * 6 + end.face()) * 3;
    const auto stored = [&](int axis) -> V {
      return Team::at(tables.curved_normals + ((row + axis) * n * n + thread.line()) * elements +
                      thread.element());
    };
    return select(face.has_curved_normal.lanes, make_vec<3>(stored), straight);
  }

  // Returns the derivatives of a straight element's map, on the line at (s, t).
  SQUALL_INLINE LineTangents<V> tangents(const Thread& thread, int axis, const V& s,
                                         const V& t) const {
    return LineTangents<V>::of([&](int axes) { return geometry(thread, HexGeometry::term(axes)); },
                               axis, s, t);
  }

  SQUALL_INLINE V curved_metric(int element, int component, HexPoint point) const {
    constexpr int components = metric_components_in(3);
    const Index curved_patch = tables.curved_patches[patch];
    return Team::at(tables.curved_metrics + curved_patch * components * n * n * n * elements +
                    Team::offset(element, components, component, point));
  }

  // Gives the metric terms at the points of a thread's line.
  class LineMetrics {
   public:
    SQUALL_INLINE LineMetrics(const HexPatch& patch, const Thread& thread, int axis)
        : patch_(patch),
          element_(thread.element()),
          line_(line_of(thread, axis)),
          is_curved_(patch.team.face(thread, {axis, false}).is_curved),
          tangents_(patch.tangents(thread, axis, patch.lines.abscissa(line_.s),
                                   patch.lines.abscissa(line_.t))) {}

    // Returns the row of S for the line's axis. On a line along eta, (s, t) is left-handed.
    SQUALL_INLINE Vec3<V> row(int i) const {
      const Tensor<V, 3> along = tangents_.at(patch_.lines.abscissa(i));
      const Vec3<V> straight = line_.axis == 1 ? cross(along.y, along.x) : cross(along.x, along.y);
      return is_curved_.any
                 ? select(is_curved_.lanes,
                          make_vec<3>([&](int k) { return stored(i, 3 * line_.axis + k); }),
                          straight)
                 : straight;
    }

    // The line must run along zeta.
    SQUALL_INLINE Metric<V, 3> all(int i) const {
      Metric<V, 3> straight = metric_of(tangents_.at(patch_.lines.abscissa(i)));
      if (!is_curved_.any) return straight;
      const Metric<V, 3> curved =
          load_metric<3>([&](int component) { return stored(i, component); });
      return {select(is_curved_.lanes, curved.rows, straight.rows),
              select(is_curved_.lanes, curved.inverse_jacobian, straight.inverse_jacobian)};
    }

   private:
    SQUALL_INLINE V stored(int i, int component) const {
      return patch_.curved_metric(element_, component, line_[i]);
    }

    const HexPatch& patch_;
    int element_;
    HexLine line_;
    Flag<typename Team::Mask> is_curved_;
    LineTangents<V> tangents_;
  };

  // Sends values across a face that has a slot for them. `tail(element)` follows them there.
  template <class Mail, class Tail>
  SQUALL_INLINE void send(const Thread& thread, HexEnd end, const Values& values, const Mail& mail,
                          const Tail& tail) const {
    team.send(thread, end, values, mail);
    if (thread.line() > 0 || mail.slots().values == variables * n * n) return;
    Team::each_element(thread, [&](int element) {
      const int slot = mail.slot(link(element, end));
      if (slot != HexLink::none) mail.slots().template store_tail<3>(slot, tail(element));
    });
  }

  // Without artificial viscosity, no mass diffuses.
  SQUALL_INLINE int first_diffusing() const {
    return stage.viscous.diffusion.has_artificial ? 0 : 1;
  }
  // With a rule, a gradient pass takes the divergence of the inviscid flux too.
  SQUALL_INLINE int first_from_gradient_pass() const { return has_rule() ? 0 : first_diffusing(); }

  const StageArguments<T>& stage;
  const HexTables<T>& tables;
  LineOperators<T, n, 3, V> lines;
  Index patch;
  Shared& shared;
  Team team;

 private:
  template <class Flux>
  SQUALL_INLINE static auto flux_at(const Flux& flux, const Thread& thread, HexPoint point) {
    return flux.at(thread.element(), [&](int i) { return get(flux.field(i), thread, point); });
  }

  template <class Block, class Flux>
  SQUALL_INLINE void tabulate(Block& block, const Flux& flux, Field* tables) const {
    for (int face = 0; face < 6; ++face) {
      block.each([&](const Thread& thread) {
        team.pace();
        team.fluxes_out(face).set(thread.line(), flux.out(thread, HexEnd::of(face)));
      });
    }
    if (has_rule()) return;
    block.each([&](const Thread& thread) {
      const LineMetrics metrics(*this, thread, 2);
      for (int i = 0; i < n; ++i) {
        team.pace();
        const HexPoint point = line_of(thread, 2)[i];
        const Tensor<V, 3> rows = metrics.all(i).rows;
        const auto along = flux_at(flux, thread, point);
        set(tables[0], thread, point, along(rows.x));
        set(tables[1], thread, point, along(rows.y));
        set(tables[2], thread, point, along(rows.z));
      }
    });
  }

  template <class Flux>
  SQUALL_INLINE void differentiate(const Thread& thread, int axis, const Flux& flux, Field* tables,
                                   Values (&sums)[n]) const {
    const HexLine line = line_of(thread, axis);
    Values ends[2];
    SQUALL_UNROLL
    for (int far = 0; far < 2; ++far) {
      const HexEnd end{axis, far == 1};
      team.pace();
      if constexpr (Team::tabulates_fluxes) {
        ends[far] = team.fluxes_out(end.face()).get(thread.line());
      } else {
        ends[far] = flux.out(thread, end);
      }
    }
    if (has_rule()) return lines.lift(ends[0], ends[1], sums);
    if constexpr (Team::tabulates_fluxes) {
      const auto value = [&](int i) { return get(tables[axis], thread, line[i]); };
      lines.differentiate(ends[0], ends[1], value, sums);
    } else {
      const LineMetrics metrics(*this, thread, axis);
      const auto value = [&](int i) { return flux_at(flux, thread, line[i])(metrics.row(i)); };
      lines.differentiate(ends[0], ends[1], value, sums);
    }
  }

  SQUALL_INLINE Vec3<V> geometry(const Thread& thread, int first) const {
    return make_vec<3>([&](int axis) -> V {
      return Team::at(team.geometry() + (first + axis) * elements + thread.element());
    });
  }
};

}  // namespace squall
