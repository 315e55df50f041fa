#include "run/statistics.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "base/text.hpp"

namespace squall {
namespace {

template <class Value>
IniEntry entry(std::string key, const Value& value) {
  if constexpr (std::is_floating_point_v<Value>) {
    return {std::move(key), fmt::format("{:.6g}", value)};
  } else {
    return {std::move(key), fmt::format("{}", value)};
  }
}

IniSection integrator_section(const SimulationView& simulation) {
  const Timings& timings = simulation.timings();
  IniSection section{"solver-time-integrator",
                     {entry("tcurr", format_real(simulation.time())),
                      entry("wall-time", format_real(timings.since_launch.seconds())),
                      entry("plugin-wall-time-common", format_real(0))}};
  for (const auto& [name, seconds] : timings.plugins) {
    section.entries.push_back(entry("plugin-wall-time-" + name, format_real(seconds)));
  }
  section.entries.insert(section.entries.end(),
                         {entry("nsteps", simulation.steps_taken() + simulation.steps_rejected()),
                          entry("nacptsteps", simulation.steps_taken()),
                          entry("nrjctsteps", simulation.steps_rejected()),
                          entry("nfevals", simulation.evaluations())});
  if (const auto drop = simulation.integrator().residual_drop)
    section.entries.push_back(entry("residual-drop", *drop));
  if (simulation.settings().time.is_implicit())
    section.entries.push_back(
        entry("linear-iterations", simulation.integrator().newton.linear_iterations));
  return section;
}

IniSection performance_section(const SimulationView& simulation, const Performance& now,
                               const Performance& earlier) {
  const Job& job = simulation.job();
  const std::vector<std::string> gpus = distinct_gpus(job.placements());
  const std::set<std::string> names(gpus.begin(), gpus.end());
  const Index freedoms = simulation.discretisation().degrees_of_freedom();
  IniSection section{
      "performance",
      {entry("degrees-of-freedom", freedoms), entry("backend", job.on_gpus() ? "cuda" : "cpu"),
       entry("ranks", job.world().size()), entry("gpus", gpus.size()),
       entry("gpu-names", fmt::to_string(fmt::join(names, ", "))),
       entry("kernels", kernel_choices.name_of(simulation.kernels())),
       entry("mpi-type", mpi_types.name_of(job.mpi_type())),
       entry("device-bytes-per-dof", now.device_bytes / static_cast<double>(freedoms)),
       entry("setup-time", simulation.timings().setup), entry("stepping-time", now.stepping),
       entry("halo-wait-min", now.halo_min), entry("halo-wait-mean", now.halo_mean),
       entry("halo-wait-max", now.halo_max)}};

  const auto add_rates = [&](const std::string& key, const Performance& since) {
    const double rate = gdof_per_second(simulation, now.evaluations - since.evaluations,
                                        now.stepping - since.stepping);
    section.entries.push_back(entry(key, rate));
    if (gpus.empty()) return;
    section.entries.push_back(entry(key + "-per-gpu", rate / static_cast<double>(gpus.size())));
  };
  add_rates("gdof-per-s", {});
  add_rates("recent-gdof-per-s", earlier);
  return section;
}

}  // namespace

Performance measure_performance(const SimulationView& simulation) {
  const double waited = simulation.flow().halo_seconds();
  const Performance own{simulation.evaluations(),
                        simulation.stepping_seconds(),
                        waited,
                        waited,
                        waited,
                        static_cast<double>(simulation.job().device().requested_bytes())};
  const std::vector<Performance> ranks = simulation.job().world().allgather(own);

  Performance all{.evaluations = own.evaluations, .halo_min = waited};
  for (const Performance& rank : ranks) {
    all.stepping = std::max(all.stepping, rank.stepping);
    all.halo_min = std::min(all.halo_min, rank.halo_min);
    all.halo_mean += rank.halo_mean / static_cast<double>(ranks.size());
    all.halo_max = std::max(all.halo_max, rank.halo_max);
    all.device_bytes += rank.device_bytes;
  }
  return all;
}

double gdof_per_second(const SimulationView& simulation, Index evaluations, double seconds) {
  const auto freedoms = static_cast<double>(simulation.discretisation().degrees_of_freedom());
  return seconds > 0 ? 1e-9 * freedoms * static_cast<double>(evaluations) / seconds : 0;
}

std::optional<double> filtered_fraction(const SimulationView& simulation) {
  if (!simulation.settings().physics.entropy_filter || simulation.evaluations() == 0)
    return std::nullopt;
  const Communicator& world = simulation.job().world();
  const Index uses = world.sum(simulation.flow().filter_uses());
  const auto elements = world.sum<double>(simulation.discretisation().part().size());
  return static_cast<double>(uses) / elements / static_cast<double>(simulation.evaluations());
}

std::vector<std::string> describe_forces(const IntegratorState& integrator, int decimals) {
  std::vector<std::string> lines;
  for (const auto& [boundary, coefficients] : integrator.forces) {
    std::vector<std::string> figures;
    figures.reserve(coefficients.size());
    for (const auto& [name, value] : coefficients)
      figures.push_back(fmt::format("{} = {:.{}f}", name, value, decimals));
    lines.push_back(fmt::format("{}{}",
                                integrator.forces.size() > 1 ? excerpt(boundary) + ": " : "",
                                fmt::join(figures, ", ")));
  }
  return lines;
}

Ini run_statistics(const SimulationView& simulation, const Performance& now,
                   const Performance& earlier) {
  return {integrator_section(simulation), performance_section(simulation, now, earlier)};
}

}  // namespace squall
