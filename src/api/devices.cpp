// squall devices
#include "api/command.hpp"
#include "base/log.hpp"
#include "parallel/halo.hpp"

namespace squall {

ExitCode report_devices(Backend backend, const std::filesystem::path& config) {
  return run_command(backend, config, [](const Job& job, Config& /*config*/) {
    log::info(seat_table(job.seats(), {}) + '\n');
    if (const std::string& problem = job.seats().front().problem; !problem.empty()) {
      log::info(fmt::format("No GPU: {}.", problem));
    }
    log::info(fmt::format("{} {}.", MpiSession::library(), describe(job.awareness())));

    const std::string route = !job.on_gpus()                        ? "host memory"
                              : job.halo_memory() == Memory::device ? "GPU memory (cuda-aware)"
                                                                    : "pinned memory (standard)";
    const bool intact = halo_works(job);
    job.world().together([&] {
      if (intact) return;
      throw bad_environment("MPI delivered wrong data to rank {} through {}", job.world().rank(),
                            route);
    });
    log::info(fmt::format("A test exchange through {} arrived intact on every rank.", route));
  });
}

}  // namespace squall
