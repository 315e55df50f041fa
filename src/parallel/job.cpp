#include "parallel/job.hpp"

#include <unistd.h>

#include <algorithm>

#include "base/log.hpp"
#include "base/text.hpp"
#include "device/cpu/cpu_device.hpp"
#include "parallel/threads.hpp"

namespace squall {
namespace {

std::string host_name() {
  std::array<char, 256> name{};
  gethostname(name.data(), name.size() - 1);
  return name.data();
}

std::vector<Seat> all_seats(const Communicator& world, const Seat& own) {
  std::vector<Seat> seats(world.size());
  const auto share = [&](auto member) {
    const auto values = world.all(own.*member);
    for (int rank = 0; rank < world.size(); ++rank) seats[rank].*member = values[rank];
  };
  for (const auto member : {&Seat::host, &Seat::gpu_name, &Seat::gpu_uuid, &Seat::problem}) {
    share(member);
  }
  for (const auto member : {&Seat::threads, &Seat::visible_gpus, &Seat::gpu_index}) share(member);
  for (const auto member : {&Seat::cores, &Seat::gpu_cores}) share(member);
  return seats;
}

}  // namespace

DeviceSettings read_device_settings(Backend backend, Config& config) {
  const Section section = config.section("backend-cuda");
  const std::string key = "mpi-type";  // its default is not recorded: PyFR does not know "auto"
  return {backend, read_device_id(section),
          section.has(key) ? section.choice(key, mpi_types) : MpiType::automatic};
}

GpuClaim claim_gpu(const DeviceSettings& settings, int local_rank) {
  GpuClaim claim{.attempted = true};
  if (settings.backend == Backend::cpu) return claim;
  Seat& seat = claim.seat;
  const auto [gpus, why_none] = find_gpus();
  seat.visible_gpus = static_cast<int>(gpus.size());
  seat.problem = why_none;
  if (gpus.empty()) return claim;

  seat.problem = fmt::format("device-id = {} matches none of the {} that it can see",
                             excerpt(settings.id.value), gpus.size());
  for (const int index : gpu_candidates(settings.id, local_rank, gpus)) {
    try {
      claim.device = open_gpu(index);
      seat.gpu_index = index;
      seat.gpu_name = gpus[index].name;
      seat.gpu_uuid = gpus[index].uuid;
      seat.gpu_cores = cores_near("/sys/bus/pci/devices/" + gpus[index].bus);
      seat.problem.clear();
      break;
    } catch (const Error& error) {
      seat.problem = fmt::format("GPU {} cannot be opened; is it held in exclusive mode? ({})",
                                 index, error.what());
    }
  }
  return claim;
}

Job::Job(const Communicator& world, const DeviceSettings& settings, GpuClaim claim)
    : world_(world) {
  const Communicator node = world.on_this_node();
  world.together([&] {
    if (!claim.attempted) claim = claim_gpu(settings, node.rank());
  });
  claim.seat.host = host_name();
  claim.seat.cores = allowed_cores();
  claim.seat.threads = claim_threads(node);
  seats_ = all_seats(world, claim.seat);
  world.together([&] { require_one_backend(settings.backend, seats_); });
  world.together(
      [&] { device_ = on_gpus() ? std::move(claim.device) : std::make_unique<CpuDevice>(); });
  if (const auto warning = sharing_warning(seats_)) log::warning(*warning);

  const std::vector<CudaAwareness> answers = world.all(query_cuda_awareness());
  awareness_ = *std::min_element(answers.begin(), answers.end());
  mpi_type_ = on_gpus() ? resolve_mpi_type(settings.mpi_type, awareness_) : MpiType::standard;
  if (on_gpus() && settings.mpi_type == MpiType::cuda_aware && mpi_type_ != MpiType::cuda_aware) {
    log::warning(
        fmt::format("mpi-type = cuda-aware, but {} {}. Halos will be staged through host "
                    "memory.",
                    MpiSession::library(), describe(awareness_)));
  }
}

}  // namespace squall
