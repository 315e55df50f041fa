// The policy by which a CPU core takes a patch of hexahedra, which is one pack of elements.
//
// Values are stored [patch][point][component][lane].
#pragma once

#include "kernels/fused_cpu/hex_faces.hpp"
#include "kernels/fused_cpu/lane_team.hpp"
#include "kernels/hex/face.hpp"
#include "kernels/hex/lines.hpp"
#include "kernels/patch/arguments.hpp"
#include "kernels/simd/pack.hpp"
#include "kernels/simd/prefetcher.hpp"

namespace squall {

// The core plays each thread of a block in turn, so a phase has ended when `each` returns.
template <class Kernel, class V>
struct SerialBlock {
  template <class Phase>
  [[gnu::noinline, gnu::flatten]] void each(const Phase& phase) const {
    for (int line = 0; line < Kernel::threads; ++line) phase(typename Kernel::Thread{line});
  }

  template <int Items, class Test, class Work>
  [[gnu::noinline, gnu::flatten]] void deal_to_teams(const Test& test, const Work& work) const {
    for (int item = 0; item < Items; ++item) {
      if (test(item)) work(LaneTeam<V>{}, 0, item);
    }
  }

  void sync() const {}
  void sync_groups_of(int /*size*/) const {}
  void await_previous_stage() const {}
  bool is_called_off() const { return false; }
};

template <class V, int N>
class HexLanes {
  using T = typename V::Scalar;
  using Face = PackedFace<V, N>;

 public:
  using Scalar = T;
  using Real = V;
  using Mask = typename V::Lanes;

  static constexpr int n = N;
  static constexpr int lanes = V::lanes;
  static constexpr int elements = lanes;
  static constexpr int threads = N * N;
  static constexpr int points_at_once = 1;
  static constexpr int filter_teams = 1;
  static constexpr bool tabulates_fluxes = true;
  static constexpr bool can_have_rule = true;
  static constexpr int variables = variables_in(3);

  struct Thread {
    int index;

    SQUALL_INLINE static int element() { return 0; }  // This is the element in the first lane.
    SQUALL_INLINE int line() const { return index; }
  };

  struct Field {
    alignas(V) T values[variables * N * N * N * lanes];
  };

  struct Room {
    HexFace<Mask> faces[6];
    typename Face::Rows traces[6];  // These are the input's.
    Face traces_across[2];          // Each pair serves the two ends of the lines in hand.
    Face fluxes_across[2];
    Face outgoing[2];
    Face fluxes_out[6];
    Field flux_tables[3];
    int rule_points;
    Prefetcher* prefetcher;
    ReproducibleSum error_squares;
  };

  SQUALL_INLINE HexLanes(const PatchArguments<T>& arguments, Index patch, Room& room)
      : arguments_(arguments),
        links_(arguments.hexahedra.links + patch * 6 * lanes),
        geometry_(arguments.hexahedra.geometry + patch * HexGeometry::components() * lanes),
        room_(room) {}

  SQUALL_INLINE static constexpr int offset(int element, int components, int component,
                                            HexPoint point) {
    return (((point.zeta * N + point.eta) * N + point.xi) * components + component) * lanes +
           element;
  }
  SQUALL_INLINE static constexpr int field_offset(int element, int variable, HexPoint point) {
    return offset(element, variables, variable, point);
  }

  SQUALL_INLINE int rule_points() const { return room_.rule_points; }

  // The first thread takes every item, in the order in which they lie in memory.
  template <class Visit>
  SQUALL_INLINE static void each_item(const Thread& thread, int items, const Visit& visit) {
    for (int item = 0; item < items && thread.index == 0; ++item) visit(item);
  }

  SQUALL_INLINE static V& at(T* address) { return *reinterpret_cast<V*>(address); }
  SQUALL_INLINE static const V& at(const T* address) { return *V::at(address); }

  SQUALL_INLINE static T lane(const V& value, int element) { return value[element]; }
  SQUALL_INLINE static State<T, 3> lane(const State<V, 3>& state, int element) {
    return load_state<3>(reinterpret_cast<const T*>(state.values) + element, lanes);
  }

  template <class Visit>
  SQUALL_INLINE static void each_element(const Thread& /*thread*/, const Visit& visit) {
#pragma GCC unroll 1
    for (int element = 0; element < lanes; ++element) visit(element);
  }
  template <class Value>
  SQUALL_INLINE static V from_elements(const Thread& /*thread*/, const Value& value) {
    return V::from_lanes(value);
  }
  template <class Value>
  SQUALL_INLINE static State<V, 3> gather(const Thread& thread, const Value& value) {
    alignas(V) T values[variables * lanes];
    each_element(thread,
                 [&](int element) { store_state(values + element, lanes, value(element)); });
    return load_state<3>(V::at(values), 1);
  }

  // A core has a list of what to fetch, which is made by list_hex_prefetches.
  template <class Slot>
  SQUALL_INLINE void prefetch_slots(const Thread& /*thread*/, const SlotSet<T>& /*slots*/,
                                    const Slot& /*slot*/) const {}
  SQUALL_INLINE static void prefetch_register(const Thread& /*thread*/, const T* /*first*/,
                                              int /*count*/) {}
  SQUALL_INLINE void pace() const {
    room_.prefetcher->tick();
  }

  SQUALL_INLINE void load_tables(const Thread& thread) const {
    for (int face = thread.index; face < 6; face += threads) {
      room_.faces[face] =
          HexFace<Mask>::of(arguments_.stage, arguments_.hexahedra, [&](const auto& test) {
            Mask mask{};
            each_element(thread, [&](int element) {
              mask[element] = test(links_[face * lanes + element]) ? -1 : 0;
            });
            return Flag<Mask>{mask, V::any(mask)};
          });
    }
  }
  SQUALL_INLINE static void copy(V& to, const V& from) {
    to = from;
  }
  SQUALL_INLINE static void finish_copies() {}
  SQUALL_INLINE const HexLink* links() const {
    return links_;
  }
  SQUALL_INLINE const T* geometry() const {
    return geometry_;
  }
  SQUALL_INLINE const HexFace<Mask>& face(const Thread& /*thread*/, HexEnd end) const {
    return room_.faces[end.face()];
  }

  SQUALL_INLINE Face& fluxes_out(int face) const {
    return room_.fluxes_out[face];
  }
  SQUALL_INLINE Field* flux_tables() const {
    return room_.flux_tables;
  }

  // Each lane looks into another, so the traces of the solution are found beforehand.
  template <class Block, class Patch>
  SQUALL_INLINE void note_traces(Block& block, const Patch& patch) const {
    for (int axis = 0; axis < 3; ++axis) {
      block.each([&](const Thread& thread) {
        pace();
        State<V, 3> traces[2];
        patch.trace_both_ends(patch.shared.solution, thread, axis, traces);
        for (const int far : {0, 1}) room_.outgoing[far].set(thread.line(), traces[far]);
      });
      for (const int far : {0, 1})
        room_.outgoing[far].unpack(room_.traces[HexEnd{axis, far == 1}.face()],
                                   [](int /*lane*/) -> T* { return nullptr; });
    }
  }

  // The first line receives a whole face, and the last one sends it.
  template <class Patch>
  SQUALL_INLINE State<V, 3> trace_across(const Patch& /*patch*/, const Thread& thread,
                                         HexEnd end) const {
    return receive(room_.traces_across, thread, end, [this](const HexLink& link) -> const T* {
      return link.read_slot == HexLink::none ? room_.traces[link.face][link.element].values
                                             : arguments_.stage.inbox.first_value(link.read_slot);
    });
  }
  SQUALL_INLINE State<V, 3> flux_across(const Thread& thread, HexEnd end) const {
    return receive(room_.fluxes_across, thread, end, [this](const HexLink& link) -> const T* {
      return link.read_flux == HexLink::none
                 ? nullptr
                 : arguments_.stage.viscous.one_sided_fluxes.first_value(link.read_flux);
    });
  }
  template <class Mail>
  SQUALL_INLINE void send(const Thread& thread, HexEnd end, const State<V, 3>& values,
                          const Mail& mail) const {
    Face& packed = room_.outgoing[end.is_far ? 1 : 0];
    packed.set(thread.line(), values);
    if (thread.line() == threads - 1) packed.send(links_ + end.face() * lanes, mail);
  }

  SQUALL_INLINE void add_error(T squares) const {
    room_.error_squares.add(squares);
  }

 private:
  template <class Source>
  SQUALL_INLINE State<V, 3> receive(Face (&ends)[2], const Thread& thread, HexEnd end,
                                    const Source& source) const {
    Face& packed = ends[end.is_far ? 1 : 0];
    if (thread.line() == 0) packed.receive(links_ + end.face() * lanes, source);
    return packed.get(thread.line());
  }

  const PatchArguments<T>& arguments_;
  const HexLink* links_;
  const T* geometry_;
  Room& room_;
};

}  // namespace squall
