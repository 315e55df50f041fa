#include "parallel/seats.hpp"

#include <algorithm>
#include <map>

#include "base/errors.hpp"
#include "base/text.hpp"

namespace squall {
namespace {

// Slurm may show every task its own GPU as number 0, so only UUIDs tell them apart.
std::map<std::string, std::vector<const Seat*>> seats_by_gpu(const std::vector<Seat>& seats) {
  std::map<std::string, std::vector<const Seat*>> users;
  for (const Seat& seat : seats) {
    if (seat.has_gpu()) users[seat.gpu_uuid].push_back(&seat);
  }
  return users;
}

std::string describe_device(const Seat& seat) {
  if (!seat.has_gpu()) {
    return fmt::format("CPU, {} thread{}", seat.threads, seat.threads == 1 ? "" : "s");
  }
  return fmt::format("GPU {}: {} ({})", seat.gpu_index, seat.gpu_name, seat.gpu_uuid);
}

}  // namespace

void require_one_backend(Backend backend, const std::vector<Seat>& seats) {
  const auto sees_gpu = [](const Seat& seat) { return seat.visible_gpus > 0; };
  if (backend != Backend::cuda && std::none_of(seats.begin(), seats.end(), sees_gpu)) return;

  const auto lacks_gpu = [](const Seat& seat) { return !seat.has_gpu(); };
  const auto first = std::find_if(seats.begin(), seats.end(), lacks_gpu);
  if (first == seats.end()) return;
  const auto count = std::count_if(first, seats.end(), lacks_gpu);
  throw bad_environment(
      "rank {} on {} has no GPU{}: {}. To run on CPUs instead, pass -b cpu.", first - seats.begin(),
      first->host, count > 1 ? fmt::format(" ({} of {} ranks have none)", count, seats.size()) : "",
      first->problem);
}

std::vector<std::string> distinct_gpus(const std::vector<Seat>& seats) {
  std::vector<std::string> names;
  for (const auto& [uuid, users] : seats_by_gpu(seats)) names.push_back(users.front()->gpu_name);
  return names;
}

std::optional<std::string> sharing_warning(const std::vector<Seat>& seats) {
  for (const auto& [uuid, users] : seats_by_gpu(seats)) {
    if (users.size() == 1) continue;
    return fmt::format(
        "{} ranks share GPU {} on {} and must take turns on it; one rank to a GPU "
        "is faster",
        users.size(), users.front()->gpu_index, users.front()->host);
  }
  return std::nullopt;
}

bool is_crowded(const std::vector<Seat>& seats) {
  if (seats.front().has_gpu()) return sharing_warning(seats).has_value();
  std::map<std::string, std::pair<std::size_t, CoreSet>> hosts;
  for (const Seat& seat : seats) {
    ++hosts[seat.host].first;
    hosts[seat.host].second |= seat.cores;
  }
  return std::any_of(hosts.begin(), hosts.end(), [](const auto& host) {
    return host.second.first > host.second.second.count();
  });
}

std::optional<std::string> distance_warning(const std::vector<Seat>& seats) {
  const auto is_far = [](const Seat& seat) {
    return seat.gpu_cores.any() && (seat.cores & ~seat.gpu_cores).any();
  };
  const auto first = std::find_if(seats.begin(), seats.end(), is_far);
  if (first == seats.end()) return std::nullopt;
  return fmt::format(
      "{} may run on another NUMA node than the GPU, which slows halos and launches: rank {} has "
      "cores {}, and its GPU is nearest {}. Start the ranks through squall-bind",
      counted(std::count_if(first, seats.end(), is_far), "rank"), first - seats.begin(),
      format_cores(first->cores), format_cores(first->gpu_cores));
}

std::string seat_table(const std::vector<Seat>& seats, const std::vector<int>& elements) {
  std::size_t host_width = 4;
  std::size_t device_width = 6;
  for (const Seat& seat : seats) {
    host_width = std::max(host_width, seat.host.size());
    device_width = std::max(device_width, describe_device(seat).size());
  }
  const auto row = [&](const std::string& rank, const std::string& host, const std::string& device,
                       const std::string& count) {
    return fmt::format("{:>4}  {:<{}}  {:<{}}  {:>10}", rank, host, host_width, device,
                       device_width, count);
  };

  std::string table = row("rank", "host", "device", elements.empty() ? "cores" : "elements");
  for (std::size_t rank = 0; rank < seats.size(); ++rank) {
    table += '\n' +
             row(std::to_string(rank), seats[rank].host, describe_device(seats[rank]),
                 elements.empty() ? format_cores(seats[rank].cores) : with_commas(elements[rank]));
  }
  return table;
}

}  // namespace squall
