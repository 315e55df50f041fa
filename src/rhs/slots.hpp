// The memory of a rank's slots, with the exchange of those that belong to its halo.
#pragma once

#include "device/buffer.hpp"
#include "kernels/slots.hpp"
#include "parallel/exchange.hpp"

namespace squall {

class Slots {
 public:
  // Each of the `sets` has `width` states to a slot.
  Slots(const Job& job, const PatchLayout& patches, Precision precision, int width, int sets)
      : first_halo_(patches.local_slots), width_(width) {
    const int slot_bytes = width * variable_count * value_bytes(precision);
    exchange_ = make_exchange(job, {patches.neighbours, slot_bytes, sets});
    while (std::ssize(local_) < sets)
      local_.emplace_back(job.device(), static_cast<std::size_t>(first_halo_) * slot_bytes);
  }

  // T must be the slots' precision.
  template <class T>
  SlotSet<T> set(int number) const {
    return {reinterpret_cast<State<T>*>(local_[number].data()),
            static_cast<State<T>*>(exchange_->slots(number)), first_halo_, width_};
  }

  const void* local(int number) const { return local_[number].data(); }
  int width() const { return width_; }
  Exchange& exchange() const { return *exchange_; }

 private:
  int first_halo_;
  int width_;
  std::unique_ptr<Exchange> exchange_;
  std::vector<Buffer<std::byte>> local_;
};

}  // namespace squall
