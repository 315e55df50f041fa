// The policy by which a CPU core takes a patch of hexahedra, which is one pack of elements.
//
// Values are stored [patch][point][component][lane].
#pragma once

#include "kernels/hex/face.hpp"
#include "kernels/hex/lines.hpp"
#include "kernels/patch/arguments.hpp"
#include "kernels/simd/pack.hpp"

namespace squall {

// The core plays each thread of a block in turn, so a phase has ended when `each` returns.
template <class Kernel>
struct SerialBlock {
  template <class Phase>
  [[gnu::noinline, gnu::flatten]] void each(const Phase& phase) const {
    for (int line = 0; line < Kernel::threads; ++line) phase(typename Kernel::Thread{line});
  }

  void sync() const {}
  void sync_groups_of(int /*size*/) const {}
  void await_previous_stage() const {}
  bool is_called_off() const { return false; }
};

template <class V, int N>
class HexLanes {
  using T = typename V::Scalar;

 public:
  using Scalar = T;
  using Real = V;
  using Mask = typename V::Lanes;

  static constexpr int n = N;
  static constexpr int lanes = V::lanes;
  static constexpr int elements = lanes;
  static constexpr int threads = N * N;
  static constexpr int points_at_once = 1;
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
    alignas(V) T traces[6][N * N][variables * lanes];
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
  template <class Take>
  SQUALL_INLINE static void scatter(const Thread& thread, const State<V, 3>& state,
                                    const Take& take) {
    each_element(thread, [&](int element) { take(element, lane(state, element)); });
  }

  SQUALL_INLINE static void prefetch(const T* first, int count) {
    for (int i = 0; i < count; i += 64 / sizeof(T)) __builtin_prefetch(first + i, 0, 2);
  }
  // The processor foresees these reads by itself.
  SQUALL_INLINE static void prefetch_register(const Thread& /*thread*/, const T* /*first*/,
                                              int /*count*/) {}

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

  // Each lane looks into another, so the traces of the solution are found beforehand.
  template <class Block, class Patch>
  SQUALL_INLINE void note_traces(Block& block, const Patch& patch) const {
    for (int face = 0; face < 6; ++face) {
      block.each([&](const Thread& thread) {
        store_state(&at(room_.traces[face][thread.line()]), 1,
                    patch.trace(patch.shared.solution, thread, HexEnd::of(face)));
      });
    }
  }
  template <class Patch>
  SQUALL_INLINE State<V, 3> own_trace(const Patch& /*patch*/, const Thread& thread,
                                      HexEnd end) const {
    return load_state<3>(V::at(room_.traces[end.face()][thread.line()]), 1);
  }
  template <class Patch>
  SQUALL_INLINE State<T, 3> trace_across(const Patch& /*patch*/, const HexLink& link,
                                         int point) const {
    return load_state<3>(room_.traces[link.face][point] + link.element, lanes);
  }

  SQUALL_INLINE void add_error(T squares) const {
    room_.error_squares.add(squares);
  }

 private:
  const PatchArguments<T>& arguments_;
  const HexLink* links_;
  const T* geometry_;
  Room& room_;
};

}  // namespace squall
