#include "parallel/halo/mpi_exchange.hpp"

#include "base/stopwatch.hpp"
#include "device/profile_range.hpp"

namespace squall {

MpiExchange::MpiExchange(const Transport& transport, const HaloShape& halo)
    : device_(transport.device), filled_(device_.make_event()), requests_(halo.sets) {
  const Memory memory = transport.type == MpiType::cuda_aware ? Memory::device : Memory::pinned;
  for (int set = 0; set < halo.sets; ++set) {
    received_.emplace_back(device_, halo.bytes(halo.slots()), memory);
    sent_.emplace_back(device_, halo.bytes(halo.slots()), memory);
  }

  // Most MPIs move a long message only during calls to them, on both ranks. Without polling, a
  // rank would wait out its neighbour's kernel.
  poll_ = device_.progress_callbacks().insert(device_.progress_callbacks().end(), [this] {
    needs_polling_ = needs_polling_ && !test(*in_flight_);
  });

  MPI_Type_contiguous(static_cast<int>(halo.bytes(1)), MPI_BYTE, &slot_type_);
  MPI_Type_commit(&slot_type_);
  if (!device_.fits()) return;  // The run is about to be refused.
  MPI_Comm world = transport.world.handle();
  constexpr int tag = 1;
  for (int set = 0; set < halo.sets; ++set) {
    for (const HaloNeighbour& from : halo.neighbours) {
      MPI_Recv_init(received_[set].data() + halo.bytes(from.first), from.faces, slot_type_,
                    from.rank, tag, world, &requests_[set].emplace_back());
    }
    for (const HaloNeighbour& to : halo.neighbours) {
      MPI_Send_init(sent_[set].data() + halo.bytes(to.first), to.faces, slot_type_, to.rank, tag,
                    world, &requests_[set].emplace_back());
    }
  }
}

MpiExchange::~MpiExchange() {
  device_.progress_callbacks().erase(poll_);
  for (std::vector<MPI_Request>& set : requests_) {
    for (MPI_Request& request : set) MPI_Request_free(&request);
  }
  MPI_Type_free(&slot_type_);
}

void MpiExchange::start(int set, Queue filled_by) {
  in_flight_ = &requests_[set];
  filled_->record(filled_by);
  if (device_.is_asynchronous()) return;
  send();
  needs_polling_ = !test(*in_flight_);
}

bool MpiExchange::has_arrived() {
  if (device_.is_asynchronous()) return false;
  return in_flight_ == nullptr || test(std::span(*in_flight_).first(in_flight_->size() / 2));
}

void MpiExchange::finish() {
  if (in_flight_ == nullptr) return;
  if (device_.is_asynchronous()) send();
  const ProfileRange range("halo wait");
  const Stopwatch stopwatch;
  MPI_Waitall(static_cast<int>(in_flight_->size()), in_flight_->data(), MPI_STATUSES_IGNORE);
  seconds_waited_ += stopwatch.seconds();
  in_flight_ = nullptr;
  needs_polling_ = false;
}

void MpiExchange::send() {
  filled_->synchronize();
  const Stopwatch stopwatch;
  MPI_Startall(static_cast<int>(in_flight_->size()), in_flight_->data());
  seconds_waited_ += stopwatch.seconds();
}

bool MpiExchange::test(std::span<MPI_Request> requests) {
  const Stopwatch stopwatch;
  int done = 0;
  MPI_Testall(static_cast<int>(requests.size()), requests.data(), &done, MPI_STATUSES_IGNORE);
  seconds_waited_ += stopwatch.seconds();
  return done != 0;
}

}  // namespace squall
