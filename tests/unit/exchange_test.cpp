// A rank's halo, sent to itself.
#include "parallel/halo/exchange.hpp"

#include <gtest/gtest.h>

#include <numeric>

#include "kernels/halo.hpp"
#include "parallel/halo/trial.hpp"
#include "support/emulator.hpp"
#include "support/refusal.hpp"

namespace squall::test {
namespace {

template <class Processor>
struct OwnHalo {
  static constexpr int count = 1 << 16;  // MPI cannot send this many eagerly.

  OwnHalo() { std::iota(sent.begin(), sent.end(), 1.0); }

  bool is_received() const {
    return std::equal(sent.begin(), sent.end(), static_cast<double*>(halo->received(1)));
  }

  Communicator world = Communicator::world();
  Processor device;
  std::unique_ptr<Exchange> halo = make_exchange({world, device, MpiType::standard},
                                                 {{{0, 0, count}}, Precision::double_, 1, 2});
  std::span<double> sent{static_cast<double*>(halo->sent(1)), count};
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

TEST(DirectExchange, WaitsForEveryValueUntilTheHostGivesUp) {
  const Communicator world = Communicator::world();
  CpuDevice device;
  const RankWatch watch(world, device);
  const auto halo = make_exchange({world, device, MpiType::direct, watch.gives_up()},
                                  {{{0, 0, 1}}, Precision::single, 4, 1});
  halo->connect();
  std::copy_n(std::array{1.F, 2.F, 3.F}.begin(), 3, static_cast<float*>(halo->sent(0)));
  std::future<void> exchange = std::async([&] { halo->start(0, Queue::main); });
  EXPECT_EQ(exchange.wait_for(std::chrono::milliseconds(50)), std::future_status::timeout);
  watch.give_up();
  exchange.wait();
  EXPECT_EQ(static_cast<float*>(halo->received(0))[2], 3);
  EXPECT_TRUE(std::isnan(static_cast<float*>(halo->received(0))[3]));
}

TEST(DirectExchange, MarksSlotsWithAValueThatArithmeticCannotGive) {
  const SlotMark of_doubles{false};
  const SlotMark of_floats{true};
  const volatile auto wide = std::bit_cast<double>(of_doubles.word());
  const volatile auto narrow = std::bit_cast<float>(static_cast<unsigned>(of_floats.word()));
  EXPECT_TRUE(std::isnan(wide) && std::isnan(narrow));
  EXPECT_FALSE(of_doubles.is_in(std::bit_cast<Word>(wide + 1)));
  EXPECT_FALSE(of_floats.is_in(std::bit_cast<unsigned>(narrow + 1)));
}

class UnpinningDevice : public CpuDevice {
 public:
  std::shared_ptr<void> map(void* /*pages*/, std::size_t /*bytes*/) override {
    throw bad_environment("the memory cannot be pinned");
  }
};

TEST(DirectExchange, IsTakenByAutoOnlyAfterATrial) {
  const Communicator world = Communicator::world();
  const auto open = [&](std::unique_ptr<Device> device, MpiType type) {
    return Job(world, {.id = {}, .mpi_type = type, .has_own_halo = true},
               claim_as_gpu(std::move(device)));
  };
  EXPECT_EQ(open(std::make_unique<EmulatedGpu>(), MpiType::automatic).mpi_type(), MpiType::direct);

  const Job job = open(std::make_unique<UnpinningDevice>(), MpiType::automatic);
  EXPECT_NE(job.mpi_type(), MpiType::direct);
  EXPECT_EQ(job.why_not_direct(), "the memory cannot be pinned");
  EXPECT_THAT(refusal([&] { open(std::make_unique<UnpinningDevice>(), MpiType::direct); },
                      ExitCode::environment),
              testing::HasSubstr("mpi-type = direct cannot be used, because the memory cannot"));
}

}  // namespace
}  // namespace squall::test
