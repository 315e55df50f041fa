// An exchange through MPI's persistent requests.
#pragma once

#include <span>

#include "device/buffer.hpp"
#include "parallel/halo/exchange.hpp"

namespace squall {

// MPI sends the slots as they lie: from device memory if it is CUDA-aware, and otherwise from
// pinned host memory. A GPU's messages start only in `finish`, so that the GPU can first be given
// something else to do.
class MpiExchange final : public Exchange {
 public:
  MpiExchange(const Transport& transport, const HaloShape& halo);
  MpiExchange(const MpiExchange&) = delete;
  MpiExchange& operator=(const MpiExchange&) = delete;
  ~MpiExchange() override;

  void* received(int set) const override { return received_[set].data(); }
  void* sent(int set) const override { return sent_[set].data(); }
  void start(int set, Queue filled_by) override;
  bool has_arrived() override;
  void finish() override;
  double seconds_waited() const override { return seconds_waited_; }

 private:
  void send();
  bool test(std::span<MPI_Request> requests);

  Device& device_;
  std::unique_ptr<Event> filled_;
  Device::ProgressCallbacks::iterator poll_;
  MPI_Datatype slot_type_ = MPI_DATATYPE_NULL;
  std::vector<Buffer<std::byte>> received_;
  std::vector<Buffer<std::byte>> sent_;
  std::vector<std::vector<MPI_Request>> requests_;  // Each set has its receives, then its sends.
  std::vector<MPI_Request>* in_flight_ = nullptr;
  bool needs_polling_ = false;
  double seconds_waited_ = 0;
};

}  // namespace squall
