#include "parallel/exchange.hpp"

#include <algorithm>
#include <set>

#include "base/stopwatch.hpp"
#include "device/profile_range.hpp"

namespace squall {

Halo::Halo(const Job& job, const std::vector<HaloNeighbour>& neighbours, int slot_bytes)
    : device_(job.device()) {
  const auto bytes = [&](int slots) { return static_cast<std::size_t>(slots) * slot_bytes; };
  int slot_count = 0;
  for (const HaloNeighbour& neighbour : neighbours) slot_count += 2 * neighbour.faces;
  for (Buffer<std::byte>& set : sets_) set = {device_, bytes(slot_count), job.halo_memory()};

  MPI_Type_contiguous(slot_bytes, MPI_BYTE, &slot_type_);
  MPI_Type_commit(&slot_type_);
  if (!device_.fits()) return;  // the run is about to be refused
  MPI_Comm world = job.world().handle();
  constexpr int tag = 1;
  for (int set = 0; set < 2; ++set) {
    for (const HaloNeighbour& from : neighbours) {
      MPI_Recv_init(sets_[set].data() + bytes(from.first_received), from.faces, slot_type_,
                    from.rank, tag, world, &requests_[set].emplace_back());
    }
    for (const HaloNeighbour& to : neighbours) {
      MPI_Send_init(sets_[set].data() + bytes(to.first_sent), to.faces, slot_type_, to.rank, tag,
                    world, &requests_[set].emplace_back());
    }
  }
}

Halo::~Halo() {
  if (in_flight_ != nullptr) device_.set_chore({});
  for (std::vector<MPI_Request>& set : requests_) {
    for (MPI_Request& request : set) MPI_Request_free(&request);
  }
  MPI_Type_free(&slot_type_);
}

void Halo::start(int set, Queue filled_by) {
  if (empty()) return;
  in_flight_ = &requests_[set];
  device_.mark(filled_by);
  if (device_.is_asynchronous()) return;
  send();
  // Most MPIs move a long message only during calls to them, on both ranks. Without polling, a
  // rank would wait out its neighbour's kernel.
  device_.set_chore(
      [this, is_done = test(*in_flight_)]() mutable { is_done = is_done || test(*in_flight_); });
}

bool Halo::has_arrived() {
  if (empty() || device_.is_asynchronous()) return false;
  return in_flight_ == nullptr || test(std::span(*in_flight_).first(in_flight_->size() / 2));
}

bool Halo::test(std::span<MPI_Request> requests) {
  const Stopwatch stopwatch;
  int done = 0;
  MPI_Testall(static_cast<int>(requests.size()), requests.data(), &done, MPI_STATUSES_IGNORE);
  seconds_waited_ += stopwatch.seconds();
  return done != 0;
}

void Halo::send() {
  device_.wait_for_mark();
  const Stopwatch stopwatch;
  MPI_Startall(static_cast<int>(in_flight_->size()), in_flight_->data());
  seconds_waited_ += stopwatch.seconds();
}

void Halo::finish() {
  if (in_flight_ == nullptr) return;
  device_.is_asynchronous() ? send() : device_.set_chore({});
  const ProfileRange range("halo wait");
  const Stopwatch stopwatch;
  MPI_Waitall(static_cast<int>(in_flight_->size()), in_flight_->data(), MPI_STATUSES_IGNORE);
  seconds_waited_ += stopwatch.seconds();
  in_flight_ = nullptr;
}

bool halo_works(const Job& job) {
  constexpr int count = 1 << 14;  // too many for MPI to send eagerly
  constexpr std::size_t bytes = count * sizeof(int);
  const int rank = job.world().rank();
  const int size = job.world().size();
  const auto message = [](int from) {
    std::vector<int> values(count);
    for (int i = 0; i < count; ++i) values[i] = from ^ (i << 16);
    return values;
  };

  std::vector<HaloNeighbour> neighbours;
  for (const int other : std::set{(rank + 1) % size, (rank + size - 1) % size}) {
    const int first = 2 * count * static_cast<int>(neighbours.size());
    neighbours.push_back({other, first, first + count, count});
  }
  Halo halo(job, neighbours, sizeof(int));
  int* slots = static_cast<int*>(halo.slots(0));
  for (const HaloNeighbour& to : neighbours) {
    job.device().copy(slots + to.first_sent, message(rank).data(), bytes);
  }
  halo.start(0, Queue::main);
  halo.finish();
  return std::all_of(neighbours.begin(), neighbours.end(), [&](const HaloNeighbour& from) {
    std::vector<int> received(count);
    job.device().copy(received.data(), slots + from.first_received, bytes);
    return received == message(from.rank);
  });
}

}  // namespace squall
