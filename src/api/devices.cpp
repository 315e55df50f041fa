// squall devices
#include "api/command.hpp"
#include "api/load_case.hpp"
#include "base/log.hpp"
#include "base/stopwatch.hpp"
#include "device/buffer.hpp"
#include "parallel/halo/trial.hpp"

namespace squall {
namespace {

// Returns the bytes read plus the bytes written per second, which bounds the rate of a run.
std::optional<double> copy_bandwidth(Device& device) {
  constexpr std::size_t bytes = std::size_t{1} << 30;
  const Buffer<std::byte> from(device, bytes);
  const Buffer<std::byte> to(device, bytes);
  if (!device.fits()) return std::nullopt;
  double best = 0;
  for (int attempt = 0; attempt < 20; ++attempt) {
    const Stopwatch stopwatch;
    device.copy(to.data(), from.data(), bytes);
    best = std::max(best, 2 * bytes / stopwatch.seconds());
  }
  return best;
}

void report_exchange(const Transport& transport, std::string_view route) {
  constexpr int rounds = 100;
  log::info(fmt::format("A test exchange through {} arrived intact on every rank, in {:.3g} µs.",
                        route, 1e6 * try_exchange(transport, rounds)));
}

// Times each way of exchanging a halo that works.
void report_exchanges(const Job& job) {
  const Communicator& world = job.world();
  Device& device = job.device();
  report_exchange({world, device, MpiType::standard},
                  job.on_gpus() ? "pinned memory (standard)" : "host memory");
  if (!job.on_gpus()) return;
  if (job.mpi_type() == MpiType::cuda_aware || job.awareness() == CudaAwareness::yes)
    report_exchange({world, device, MpiType::cuda_aware}, "GPU memory (cuda-aware)");
  try {
    const std::unique_ptr<RankWatch> watch = open_direct_transport(world, device);
    report_exchange({world, device, MpiType::direct, watch->gives_up()}, "shared memory (direct)");
  } catch (const SharedError& error) {
    log::info(fmt::format("mpi-type = direct cannot be used, because {}.", error.what()));
  }
}

}  // namespace

ExitCode report_devices(Backend backend, const std::filesystem::path& config,
                        const std::vector<std::string>& settings) {
  const auto load = [&] {
    return load_optional_config({.mesh = {}, .config = config, .settings = settings});
  };
  return run_on_devices(backend, load, [](const Job& job, Config& /*config*/) {
    log::info(placement_table(job.placements(), {}) + '\n');
    if (const auto warning = distance_warning(job.placements())) log::warning(*warning);
    if (const std::string& problem = job.placements().front().problem; !problem.empty()) {
      log::info(fmt::format("No GPU: {}.", problem));
    }
    log::info(fmt::format("{} {}.", MpiSession::library(), describe(job.awareness())));

    report_exchanges(job);

    if (!job.on_gpus() || !job.world().is_root()) return ExitCode::done;
    if (const std::optional<double> bandwidth = copy_bandwidth(job.device())) {
      log::info(fmt::format("The GPU of rank 0 copies memory at {:.0f} GB/s.", 1e-9 * *bandwidth));
    }
    return ExitCode::done;
  });
}

}  // namespace squall
