// The policy by which a GPU thread block takes a patch of hexahedra, with a thread to a line.
#pragma once

#include "kernels/fused_gpu/hex_layout.hpp"
#include "kernels/fused_gpu/loads.hpp"
#include "kernels/hex/face.hpp"
#include "kernels/patch/arguments.hpp"

namespace squall {

template <class T, int N, int Elements, int RulePoints>
class HexThreads {
 public:
  using Scalar = T;
  using Real = T;
  using Mask = bool;

  static constexpr int n = N;
  static constexpr int elements = Elements;
  static constexpr int lanes = 1;
  static constexpr int threads = Elements * N * N;
  static constexpr int points_at_once = N;  // An update issues all of its loads before any store.
  static constexpr bool tabulates_fluxes = false;
  static constexpr bool can_have_rule = RulePoints > 0;  // NVRTC then skips the code for one.
  static constexpr int filter_teams = HexLayout{N, Elements}.filter_teams();

  struct Thread {
    int index;

    SQUALL_INLINE int element() const { return static_cast<unsigned>(index) / (N * N); }
    SQUALL_INLINE int line() const { return static_cast<unsigned>(index) % (N * N); }
  };

  struct Field {
    T values[HexLayout{N, Elements}.field_values()];
  };

  struct Room {
    HexLink links[6 * Elements];
    T geometry[HexGeometry::components() * Elements];
  };

  SQUALL_INLINE HexThreads(const PatchArguments<T>& arguments, Index patch, Room& room)
      : arguments_(arguments), patch_(patch), room_(room) {}

  SQUALL_INLINE static constexpr int offset(int element, int /*components*/, int component,
                                            HexPoint point) {
    return HexLayout{N, Elements}.offset(element, component, point);
  }
  SQUALL_INLINE static constexpr int field_offset(int element, int variable, HexPoint point) {
    return HexLayout{N, Elements}.field_offset(element, variable, point);
  }

  SQUALL_INLINE static constexpr int rule_points() { return RulePoints; }

  template <class Visit>
  SQUALL_INLINE static void each_item(const Thread& thread, int items, const Visit& visit) {
    for (int item = thread.index; item < items; item += threads) visit(item);
  }

  // A thread has only one lane, which holds its element.
  SQUALL_INLINE static T& at(T* address) { return *address; }
  SQUALL_INLINE static const T& at(const T* address) { return *address; }
  template <class Value>
  SQUALL_INLINE static Value lane(const Value& value, int /*element*/) {
    return value;
  }
  template <class Visit>
  SQUALL_INLINE static void each_element(const Thread& thread, const Visit& visit) {
    visit(thread.element());
  }
  template <class Value>
  SQUALL_INLINE static T from_elements(const Thread& thread, const Value& value) {
    return value(thread.element());
  }
  template <class Value>
  SQUALL_INLINE static State<T, 3> gather(const Thread& thread, const Value& value) {
    return value(thread.element());
  }

  // Starts to fetch the slots that a thread's element will read. `slot(link)` names each.
  template <class Slot>
  SQUALL_INLINE void prefetch_slots(const Thread& thread, const SlotSet<T>& slots,
                                    const Slot& slot) const {
    for (int face = thread.line(); face < 6; face += N * N) {
      const int number = slot(room_.links[face * Elements + thread.element()]);
      if (number != HexLink::none && number < slots.first_halo)
        prefetch_range(slots.first_value(number), slots.values * sizeof(T));
    }
  }
  SQUALL_INLINE static void prefetch_register(const Thread& thread, const T* first, int count) {
    if (thread.index == 0) prefetch_range(first, count * sizeof(T));
  }
  SQUALL_INLINE void pace() const {}

  SQUALL_INLINE void load_tables(const Thread& thread) const {
    copy_table(thread, arguments_.hexahedra.links, room_.links);
    copy_table(thread, arguments_.hexahedra.geometry, room_.geometry);
  }
  SQUALL_INLINE static void copy(T& to, const T& from) { copy_async(&to, &from); }
  SQUALL_INLINE static void finish_copies() { await_copies(); }
  SQUALL_INLINE const HexLink* links() const { return room_.links; }
  SQUALL_INLINE const T* geometry() const { return room_.geometry; }

  SQUALL_INLINE HexFace<bool> face(const Thread& thread, HexEnd end) const {
    const HexLink& link = link_at(thread, end);
    return HexFace<bool>::of(arguments_.stage, arguments_.hexahedra, [&](const auto& test) {
      return Flag<bool>{test(link), test(link)};
    });
  }

  // Shared memory has no room for fluxes or traces, so each is found where it is needed.
  SQUALL_INLINE static Field* flux_tables() { return nullptr; }
  template <class Block, class Patch>
  SQUALL_INLINE void note_traces(Block& /*block*/, const Patch& /*patch*/) const {}
  template <class Patch>
  SQUALL_INLINE State<T, 3> trace_across(const Patch& patch, const Thread& thread,
                                         HexEnd end) const {
    const HexLink& link = link_at(thread, end);
    const int point = link.orientation.facing(thread.line(), N);
    if (link.read_slot != HexLink::none)
      return arguments_.stage.inbox.template load<3>(link.read_slot, point);
    return patch.trace(patch.shared.solution, link.element, HexEnd::of(link.face), point);
  }
  SQUALL_INLINE State<T, 3> flux_across(const Thread& thread, HexEnd end) const {
    const HexLink& link = link_at(thread, end);
    return arguments_.stage.viscous.one_sided_fluxes.template load<3>(
        link.read_flux, link.orientation.facing(thread.line(), N));
  }
  template <class Mail>
  SQUALL_INLINE void send(const Thread& thread, HexEnd end, const State<T, 3>& values,
                          const Mail& mail) const {
    mail.put(mail.slot(link_at(thread, end)), thread.line(), values);
  }

  SQUALL_INLINE void add_error(T squares) const {
    arguments_.stage.registers.error.squares->add(ReproducibleSum::of(squares));
  }

 private:
  SQUALL_INLINE const HexLink& link_at(const Thread& thread, HexEnd end) const {
    return room_.links[end.face() * Elements + thread.element()];
  }

  template <class Item, int Count>
  SQUALL_INLINE void copy_table(const Thread& thread, const Item* table, Item (&to)[Count]) const {
    static_assert(Count * sizeof(Item) % sizeof(Word) == 0);
    constexpr int words = Count * sizeof(Item) / sizeof(Word);
    const auto* from = reinterpret_cast<const Word*>(table + patch_ * Count);
    SQUALL_UNROLL
    for (int first = 0; first < words; first += threads) {
      if (const int i = first + thread.index; i < words)
        copy_async(reinterpret_cast<Word*>(to) + i, from + i);
    }
  }

  const PatchArguments<T>& arguments_;
  Index patch_;
  Room& room_;
};

}  // namespace squall
