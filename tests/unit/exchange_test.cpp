// A rank's halo, sent to itself.
#include "parallel/exchange.hpp"

#include <gtest/gtest.h>

#include <numeric>

#include "support/emulator.hpp"

namespace squall::test {
namespace {

template <class Processor>
struct OwnHalo {
  static constexpr int count = 1 << 16;  // MPI cannot send this many eagerly.

  OwnHalo() { std::iota(sent.begin(), sent.end(), 1); }

  bool is_received() const { return std::equal(sent.begin(), sent.end(), sent.data() + count); }

  Communicator world = Communicator::world();
  Job job{world, std::make_unique<Processor>()};
  std::unique_ptr<Exchange> halo = make_exchange(job, {{{0, 0, count, count}}, sizeof(int), 2});
  std::span<int> sent{static_cast<int*>(halo->slots(1)), count};
};

TEST(Exchange, LeavesACpuAtOnce) {
  OwnHalo<CpuDevice> own;
  own.halo->start(1, Queue::main);
  EXPECT_TRUE(own.is_received());
  EXPECT_TRUE(own.halo->has_arrived());
  own.halo->finish();
}

TEST(Exchange, WaitsUntilAGpuHasOtherWork) {
  OwnHalo<EmulatedGpu> own;
  own.halo->start(1, Queue::main);
  EXPECT_FALSE(own.halo->has_arrived());
  EXPECT_FALSE(own.is_received());
  own.halo->finish();
  EXPECT_TRUE(own.is_received());
}

}  // namespace
}  // namespace squall::test
