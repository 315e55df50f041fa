#include "parallel/exchange.hpp"

#include <algorithm>
#include <set>

#include "parallel/mpi_exchange.hpp"

namespace squall {
namespace {

// A rank without neighbours has nothing to exchange.
class NoExchange final : public Exchange {
 public:
  void* slots(int /*set*/) const override { return nullptr; }
  void start(int /*set*/, Queue /*filled_by*/) override {}
  bool has_arrived() override { return false; }
  void finish() override {}
  bool is_recordable() const override { return true; }
  double seconds_waited() const override { return 0; }
};

}  // namespace

std::unique_ptr<Exchange> make_exchange(const Job& job, const HaloShape& halo) {
  if (halo.neighbours.empty()) return std::make_unique<NoExchange>();
  return std::make_unique<MpiExchange>(job, halo);
}

bool halo_works(const Job& job) {
  constexpr int count = 1 << 14;  // The message is too long for MPI to send eagerly.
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
  const std::unique_ptr<Exchange> exchange = make_exchange(job, {neighbours, sizeof(int), 1});
  int* slots = static_cast<int*>(exchange->slots(0));
  for (const HaloNeighbour& to : neighbours) {
    job.device().copy(slots + to.first_sent, message(rank).data(), bytes);
  }
  exchange->start(0, Queue::main);
  exchange->finish();
  return std::all_of(neighbours.begin(), neighbours.end(), [&](const HaloNeighbour& from) {
    std::vector<int> received(count);
    job.device().copy(received.data(), slots + from.first_received, bytes);
    return received == message(from.rank);
  });
}

}  // namespace squall
