#include "parallel/halo/exchange.hpp"

#include "parallel/halo/direct_exchange.hpp"
#include "parallel/halo/mpi_exchange.hpp"

namespace squall {
namespace {

// A rank without neighbours has nothing to exchange.
class NoExchange final : public Exchange {
 public:
  void* received(int /*set*/) const override { return nullptr; }
  void* sent(int /*set*/) const override { return nullptr; }
  void start(int /*set*/, Queue /*filled_by*/) override {}
  double seconds_waited() const override { return 0; }
};

}  // namespace

// Every rank takes part in a direct exchange's window, even one that has no neighbours.
std::unique_ptr<Exchange> make_exchange(const Transport& transport, const HaloShape& halo) {
  const bool is_direct = transport.type == MpiType::direct;
  if (halo.neighbours.empty() && !(is_direct && transport.world.size() > 1))
    return std::make_unique<NoExchange>();
  if (is_direct) return std::make_unique<DirectExchange>(transport, halo);
  return std::make_unique<MpiExchange>(transport, halo);
}

}  // namespace squall
