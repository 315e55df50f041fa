#include "parallel/halo/direct_exchange.hpp"

namespace squall {

DirectExchange::DirectExchange(const Transport& transport, HaloShape halo)
    : transport_(transport),
      halo_(std::move(halo)),
      timers_(transport.device, 1 + halo_.neighbours.size()),
      neighbours_counts_(transport.device, halo_.neighbours.size()),
      counts_(transport.device, halo_.neighbours.size()),
      collect_(transport.device),
      meet_(transport.device) {
  halo_.idle.resize(halo_.slots());
  for (int set = 0; set < halo_.sets; ++set) {
    received_.emplace_back(transport.device, halo_.bytes(halo_.slots()) / sizeof(WordPair));
    deliveries_.emplace_back(transport.device, halo_.slots());
  }
}

void DirectExchange::connect() {
  if (window_) return;
  slot_counts_ = transport_.world.allgather(halo_.slots());
  window_.emplace(transport_.world, transport_.device,
                  count_bytes + halo_.sets * halo_.bytes(halo_.slots()),
                  [&](std::span<std::byte> segment) {
                    std::fill_n(reinterpret_cast<Word*>(segment.data() + count_bytes),
                                (segment.size() - count_bytes) / sizeof(Word), mark().word());
                  });
  const std::vector<int> firsts = neighbours_first_slots();
  for (int set = 0; set < halo_.sets; ++set) list_deliveries(set, firsts);
  std::vector<const Word*> counts;
  counts.reserve(halo_.neighbours.size());
  for (const HaloNeighbour& neighbour : halo_.neighbours)
    counts.push_back(window_->on_device<Word>(neighbour.rank));
  neighbours_counts_.upload(counts);
}

WordPair* DirectExchange::sent_by(int rank, int set, int slot) const {
  return reinterpret_cast<WordPair*>(window_.value().on_device<std::byte>(rank) + count_bytes +
                                     halo_.bytes(set * slot_counts_[rank] + slot));
}

// Returns, by rank, the first of the slots that a neighbour sends to this rank.
std::vector<int> DirectExchange::neighbours_first_slots() const {
  const Communicator& world = transport_.world;
  std::vector<int> own(world.size());
  for (const HaloNeighbour& neighbour : halo_.neighbours) own[neighbour.rank] = neighbour.first;
  std::vector<int> theirs(world.size());
  MPI_Alltoall(own.data(), 1, MPI_INT, theirs.data(), 1, MPI_INT, world.handle());
  return theirs;
}

// The last slot from each neighbour is timed.
void DirectExchange::list_deliveries(int set, const std::vector<int>& firsts) {
  std::vector<Delivery> deliveries;
  timed_neighbours_ = 0;
  for (const auto& [rank, first, faces] : halo_.neighbours) {
    const std::size_t earlier = deliveries.size();
    for (int face = 0; face < faces; ++face) {
      if (halo_.idle[first + face]) continue;
      deliveries.push_back({sent_by(rank, set, firsts[rank] + face),
                            received_[set].data() + Index{first + face} * pairs_per_slot(),
                            Delivery::untimed});
    }
    if (deliveries.size() > earlier) deliveries.back().timer = ++timed_neighbours_;
  }
  deliveries_[set].upload(deliveries);
  delivery_count_ = std::ssize(deliveries);
}

void DirectExchange::start(int set, Queue /*filled_by*/) {
  if (delivery_count_ == 0) return;
  collect_({deliveries_[set].data(), pairs_per_slot(), mark(), transport_.gives_up, timers_.data()},
           CollectHalo::timing_threads + delivery_count_ * pairs_per_slot());
}

void DirectExchange::drain() {
  meet_({window_.value().on_device<Word>(transport_.world.rank()), neighbours_counts_.data(),
         counts_.data(), transport_.gives_up},
        std::ssize(halo_.neighbours));
}

// Returns the time by which the slowest neighbour's slots came after the rank's own passes.
double DirectExchange::seconds_waited() const {
  const std::vector<Word> timers = timers_.download(1 + timed_neighbours_);
  Index nanoseconds = 0;
  for (const Word timer : timers)
    nanoseconds = std::max(nanoseconds, static_cast<Index>(timer - timers.front()));
  return 1e-9 * static_cast<double>(nanoseconds);
}

}  // namespace squall
