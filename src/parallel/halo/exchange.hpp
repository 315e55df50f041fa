// The interface through which halo slots pass between neighbouring ranks.
#pragma once

#include <memory>
#include <vector>

#include "parallel/communicator.hpp"
#include "parallel/cuda_awareness.hpp"
#include "partition/layout.hpp"

namespace squall {

// An exchange owns one or more sets of halo slots, which kernels read and write in place.
class Exchange {
 public:
  virtual ~Exchange() = default;

  // Must precede every other call, and does nothing a second time. Collective. The constructor is
  // not, because it runs where a rank may fail alone.
  virtual void connect() {}

  virtual void* received(int set) const = 0;
  virtual void* sent(int set) const = 0;

  // Begins to exchange a set. The set is full once `filled_by` has done the work queued so far.
  virtual void start(int set, Queue filled_by) = 0;

  // Says, without waiting, whether the neighbours' slots are known to have arrived.
  virtual bool has_arrived() { return false; }

  // Completes the exchange that has been started, if there is one.
  virtual void finish() {}

  // Holds back later work until the neighbours have taken all that was sent. A set needs this
  // before it is filled again, unless the ranks have heard from each other in between.
  virtual void drain() {}

  // It may wait for the device.
  virtual double seconds_waited() const = 0;
};

struct HaloShape {
  std::vector<HaloNeighbour> neighbours;
  Precision precision;
  int slot_values;
  int sets;
  std::vector<bool> idle = {};  // No neighbour writes these slots. The list may be empty.

  int slots() const {
    return neighbours.empty() ? 0 : neighbours.back().first + neighbours.back().faces;
  }
  std::size_t bytes(int slots) const {
    return static_cast<std::size_t>(slots) * slot_values * value_bytes(precision);
  }
};

// A transport is the way in which the ranks of a job reach each other.
struct Transport {
  const Communicator& world;
  Device& device;
  MpiType type;
  const int* gives_up = nullptr;  // A direct transport's kernels stop waiting once this is set.
};

std::unique_ptr<Exchange> make_exchange(const Transport& transport, const HaloShape& halo);

}  // namespace squall
