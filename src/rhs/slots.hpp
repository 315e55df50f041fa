// The memory of a rank's slots, with the exchange of those that belong to its halo.
#pragma once

#include "device/buffer.hpp"
#include "kernels/analysis/rates.hpp"
#include "kernels/slots.hpp"
#include "parallel/job.hpp"

namespace squall {

struct SlotShape {
  Precision precision;
  int dimensions;
  int points;
  bool has_entropy;
  int local_slots;
};

class Slots {
 public:
  // No neighbour writes the `idle` halo slots.
  Slots(const Job& job, const PatchLayout& patches, SlotShape shape, int sets,
        const std::vector<bool>& idle = {})
      : first_halo_(shape.local_slots),
        points_(shape.points),
        values_(slot_values(shape.dimensions, shape.points, shape.has_entropy,
                            value_bytes(shape.precision))),
        is_single_(shape.precision == Precision::single),
        is_polled_(job.mpi_type() == MpiType::direct) {
    const HaloShape halo{patches.neighbours, shape.precision, values_, sets, idle};
    exchange_ = make_exchange(job.transport(), halo);
    while (std::ssize(local_) < sets) local_.emplace_back(job.device(), halo.bytes(first_halo_));
  }

  // T must be the slots' precision.
  template <class T>
  SlotSet<T> to_read(int set) const {
    return with_halo<T>(set, exchange_->received(set));
  }
  template <class T>
  SlotSet<T> to_write(int set) const {
    SlotSet<T> slots = with_halo<T>(set, exchange_->sent(set));
    slots.is_polled = is_polled_;
    return slots;
  }

  GhostView ghosts(int set) const { return {local_[set].data(), is_single_, points_, values_}; }
  Exchange& exchange() const { return *exchange_; }

 private:
  template <class T>
  SlotSet<T> with_halo(int set, void* halo) const {
    return {reinterpret_cast<T*>(local_[set].data()), static_cast<T*>(halo), first_halo_, points_,
            values_};
  }

  int first_halo_;
  int points_;
  int values_;
  bool is_single_;
  bool is_polled_;
  std::unique_ptr<Exchange> exchange_;
  std::vector<Buffer<std::byte>> local_;
};

}  // namespace squall
