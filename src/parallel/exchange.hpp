// Exchanges halo slots with neighbouring ranks.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "device/buffer.hpp"
#include "parallel/job.hpp"
#include "partition/layout.hpp"

namespace squall {

// Kernels read and write the two sets of slots in place, and MPI sends them as they lie: from
// device memory if it is CUDA-aware, and otherwise from pinned host memory.
class Halo {
 public:
  Halo(const Job& job, const std::vector<HaloNeighbour>& neighbours, int slot_bytes);
  Halo(const Halo&) = delete;
  Halo& operator=(const Halo&) = delete;
  ~Halo();

  bool empty() const { return requests_.front().empty(); }
  void* slots(int set) const { return sets_[set].data(); }

  // Begins the exchange of a set, which is full once a queue has done the work that it has now. A
  // GPU's messages start only in `finish`, so that it can first be given something else to do.
  void start(int set, Queue filled_by);

  // Whether the neighbours' slots are in, without waiting. Never on a GPU, or with no neighbours.
  bool has_arrived();

  // Completes the exchange that has been started, if any.
  void finish();

  double seconds_waited() const { return seconds_waited_; }

 private:
  void send();
  bool test(std::span<MPI_Request> requests);

  Device& device_;
  MPI_Datatype slot_type_ = MPI_DATATYPE_NULL;
  std::array<Buffer<std::byte>, 2> sets_;
  std::array<std::vector<MPI_Request>, 2> requests_;  // the receives, then as many sends
  std::vector<MPI_Request>* in_flight_ = nullptr;
  double seconds_waited_ = 0;
};

// Passes numbers round a ring of all the ranks as a run would pass its halo, and checks them.
bool halo_works(const Job& job);

}  // namespace squall
