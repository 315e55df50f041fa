// The interface through which halo slots pass between neighbouring ranks.
#pragma once

#include <memory>
#include <vector>

#include "parallel/job.hpp"
#include "partition/layout.hpp"

namespace squall {

// An exchange owns one or more sets of halo slots, which kernels read and write in place.
class Exchange {
 public:
  virtual ~Exchange() = default;

  virtual void* slots(int set) const = 0;

  // Begins to exchange a set. The set is full once `filled_by` has done the work queued so far.
  virtual void start(int set, Queue filled_by) = 0;

  // Says, without waiting, whether the neighbours' slots are known to have arrived.
  virtual bool has_arrived() = 0;

  // Completes the exchange that has been started, if there is one.
  virtual void finish() = 0;

  // Says whether the exchange needs nothing of the host, so that it can be recorded in a graph.
  virtual bool is_recordable() const = 0;

  virtual double seconds_waited() const = 0;
};

struct HaloShape {
  std::vector<HaloNeighbour> neighbours;
  int slot_bytes;
  int sets;
};

std::unique_ptr<Exchange> make_exchange(const Job& job, const HaloShape& halo);

// Passes numbers round a ring of all the ranks as a run would pass its halo, and checks them.
bool halo_works(const Job& job);

}  // namespace squall
