#include "device/binding.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace squall {
namespace {

// Returns the hexadecimal digits of a UUID, or of a prefix of one.
std::string uuid_digits(std::string_view uuid) {
  std::string digits = lower_case(uuid);
  if (digits.starts_with("gpu-") || digits.starts_with("mig-")) digits.erase(0, 4);
  std::erase(digits, '-');
  return digits;
}

}  // namespace

DeviceId read_device_id(const Section& backend_cuda) {
  const std::string key = "device-id";
  const std::string value = backend_cuda.has(key) ? backend_cuda.text(key) : "local-rank";
  if (value == "local-rank") return {DeviceId::Kind::local_rank, value};
  if (value == "round-robin") return {DeviceId::Kind::round_robin, value};
  if (parse_number<int>(value).value_or(-1) >= 0) return {DeviceId::Kind::number, value};

  const std::string digits = uuid_digits(value);
  if (digits.size() >= 8 && digits.find_first_not_of("0123456789abcdef") == std::string::npos) {
    return {DeviceId::Kind::uuid, value};
  }
  throw backend_cuda.error(key, fmt::format("expected local-rank, round-robin, a number or a UUID "
                                            "from nvidia-smi -L, not '{}'",
                                            excerpt(value)));
}

std::vector<int> gpu_candidates(const DeviceId& id, int local_rank, const std::vector<Gpu>& gpus) {
  const int count = static_cast<int>(gpus.size());
  std::vector<int> candidates;
  for (int i = 0; i < count; ++i) {
    const int index = (local_rank % count + i) % count;
    bool fits = true;
    switch (id.kind) {
      case DeviceId::Kind::local_rank: fits = i == 0; break;
      case DeviceId::Kind::round_robin: break;
      case DeviceId::Kind::number: fits = parse_number<int>(id.value) == index; break;
      case DeviceId::Kind::uuid:
        fits = uuid_digits(gpus[index].uuid).starts_with(uuid_digits(id.value));
        break;
    }
    if (fits) candidates.push_back(index);
  }
  return candidates;
}

std::string explain_no_gpu(int driver_version, int runtime_version,
                           const Environment& environment) {
  if (driver_version == 0) return "there is no NVIDIA driver on this host";
  if (driver_version / 1000 < runtime_version / 1000) {
    return fmt::format(
        "the NVIDIA driver supports CUDA {}.{}, but Squall was built with CUDA {}; "
        "update the driver or build with an older toolkit",
        driver_version / 1000, driver_version % 1000 / 10, runtime_version / 1000);
  }
  if (const auto visible = environment("CUDA_VISIBLE_DEVICES")) {
    return fmt::format(
        "CUDA_VISIBLE_DEVICES='{}' hides every GPU; unset it, or name one that exists",
        excerpt(*visible));
  }
  if (environment("SLURM_JOB_ID")) {
    return "the job has no GPU on this host; ask Slurm for some with --gpus-per-node";
  }
  return "the NVIDIA driver reports no GPU; see what nvidia-smi says";
}

}  // namespace squall
