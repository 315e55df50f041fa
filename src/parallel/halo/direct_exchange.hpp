// An exchange in which kernels deliver the slots themselves, among the ranks of one node.
#pragma once

#include "device/buffer.hpp"
#include "kernels/halo.hpp"
#include "parallel/halo/exchange.hpp"
#include "parallel/halo/shared_window.hpp"

namespace squall {

// A pass writes the slots that it sends into the rank's segment of a shared window. CollectHalo
// follows it on the main queue, and copies the neighbours' slots into device memory.
class DirectExchange final : public Exchange {
 public:
  DirectExchange(const Transport& transport, HaloShape halo);

  void connect() override;
  void* received(int set) const override { return received_[set].data(); }
  void* sent(int set) const override { return sent_by(transport_.world.rank(), set, 0); }
  void start(int set, Queue filled_by) override;
  void drain() override;
  double seconds_waited() const override;

 private:
  // A segment starts with a line for its count of meetings, which the sets follow.
  static constexpr std::size_t count_bytes = 128;

  int pairs_per_slot() const { return static_cast<int>(halo_.bytes(1) / sizeof(WordPair)); }
  SlotMark mark() const { return {halo_.precision == Precision::single}; }
  WordPair* sent_by(int rank, int set, int slot) const;
  std::vector<int> neighbours_first_slots() const;
  void list_deliveries(int set, const std::vector<int>& firsts);

  Transport transport_;
  HaloShape halo_;
  std::vector<Buffer<WordPair>> received_;
  std::vector<Buffer<Delivery>> deliveries_;  // [set]
  Index delivery_count_ = 0;
  int timed_neighbours_ = 0;
  Buffer<Word> timers_;
  Buffer<const Word*> neighbours_counts_;
  Buffer<Word> counts_;
  Pointwise<CollectHalo> collect_;
  Pointwise<MeetNeighbours> meet_;
  std::vector<int> slot_counts_;  // [rank]
  std::optional<SharedWindow> window_;
};

}  // namespace squall
