#include "api/report.hpp"

#include <fmt/ranges.h>

#include <numeric>

#include "base/log.hpp"
#include "base/text.hpp"
#include "device/cpu/instruction_set.hpp"
#include "run/statistics.hpp"

namespace squall {
namespace {

void print_row(std::string_view label, const std::string& text) {
  log::info(labelled(label, text));
}

std::string describe_mesh(const Discretisation& discretisation) {
  std::vector<std::string> counts;
  for (const Shape shape : discretisation.shapes()) {
    counts.push_back(counted(discretisation.part().blocks[shape].header.in_mesh, shape));
  }
  return fmt::format("{}: {}", discretisation.part().file, fmt::join(counts, ", "));
}

std::string describe_backend(const Job& job) {
  if (job.on_gpus()) {
    const std::string& why = job.why_not_direct();
    return fmt::format("cuda, mpi-type {}{}{}", mpi_types.name_of(job.mpi_type()),
                       why.empty() ? "" : "; not direct, because ", why);
  }
  const std::string& reason = job.placements().front().problem;
  return fmt::format("cpu ({}){}{}", chosen_instruction_set().name,
                     reason.empty() ? "" : ", because ", reason);
}

// Describes how full and how compact the patches are, over all ranks.
std::string describe_patches(const Simulation& simulation) {
  const PatchLayout& layout = simulation.flow().patches();
  const auto total = [&](auto own) {
    return simulation.job().world().sum(static_cast<double>(own));
  };
  const double patches = total(sum_over(layout.blocks, &BlockLayout::patch_count));
  const double elements = total(simulation.mesh().part.size());
  const double capacity = total(
      sum_over(layout.blocks, [](const BlockLayout& block) { return block.elements.size(); }));
  const double perimeter = total(layout.local_slots + layout.halo_slots);
  return fmt::format("patches of {:.1f} elements ({:.0f}% full) and {:.1f} perimeter faces",
                     elements / patches, 100 * elements / capacity, perimeter / patches);
}

std::string describe_residual(const Simulation& simulation) {
  const IntegratorState& integrator = simulation.integrator();
  const std::optional<double> wanted = simulation.settings().time.cfl.residual_drop;
  std::string fall =
      fmt::format("fell by a factor of {:.3g}", integrator.residual_drop.value_or(1));
  if (integrator.steadiness == Steadiness::has_dropped) return fall + ": the flow is steady";
  if (integrator.steadiness == Steadiness::at_round_off)
    return fall + ", to round-off: the flow is steady";
  if (integrator.steadiness == Steadiness::forces_settled)
    return fall + ", and the forces have settled: the flow is steady";
  return wanted > integrator.residual_drop
             ? fmt::format("{}, short of residual-drop = {:g}", fall, *wanted)
             : fall;
}

}  // namespace

std::string labelled(std::string_view label, const std::string& text) {
  return fmt::format("{:<9}{}", label, text);
}

std::string describe_case(const Simulation& simulation) {
  const Settings& settings = simulation.settings();
  return fmt::format("{}: order {}, {} precision, {} degrees of freedom",
                     simulation.config().file(), settings.order,
                     precisions.name_of(settings.precision),
                     with_commas(simulation.discretisation().degrees_of_freedom()));
}

void print_banner(const Simulation& simulation) {
  const Job& job = simulation.job();
  log::info(fmt::format("Squall {}", version()));
  print_row("mesh", describe_mesh(simulation.discretisation()));
  print_row("case", describe_case(simulation));
  if (const std::optional<std::string>& name = simulation.mesh().partitioning;
      name && job.world().size() > 1) {
    print_row("parts", fmt::format("the file's partitioning '{}'", excerpt(*name)));
  }
  if (simulation.restart()) {
    print_row("restart",
              fmt::format("{}, at t = {:.9g}{}", simulation.restart()->path().string(),
                          simulation.time(), simulation.at_end() ? ", which is tend already" : ""));
  }
  if (const auto& restart = simulation.restart(); restart && !restart->old_mesh().empty()) {
    const Index outside = job.world().sum(restart->points_outside());
    print_row("", fmt::format("interpolated from {}{}", restart->old_mesh().string(),
                              outside > 0 ? fmt::format(", or copied from nearby for {} outside it",
                                                        counted(outside, "point"))
                                          : ""));
  }
  print_row("backend", describe_backend(job));
  print_row("kernels", simulation.kernels() == KernelChoice::fused
                           ? "fused, on " + describe_patches(simulation)
                           : "matrix");
  const double bytes = measure_performance(simulation).device_bytes;
  const auto freedoms = static_cast<double>(simulation.discretisation().degrees_of_freedom());
  print_row("memory", fmt::format("{:.0f} MiB, {:.1f} bytes a degree of freedom", bytes / (1 << 20),
                                  bytes / freedoms));
  log::info(
      '\n' +
      placement_table(job.placements(), job.world().allgather(simulation.mesh().part.size())) +
      '\n');
}

void print_summary(const Simulation& simulation, bool is_done) {
  const Performance performance = measure_performance(simulation);
  const Timings& timings = simulation.timings();
  const double total = timings.since_launch.seconds();
  const double stepping = simulation.stepping_seconds();
  print_row(
      is_done ? "done" : "stopped",
      fmt::format("t = {:.9g} after {} steps{}, {} evaluations", simulation.time(),
                  with_commas(simulation.steps_taken()),
                  simulation.steps_rejected() > 0
                      ? fmt::format(" and {} rejected", with_commas(simulation.steps_rejected()))
                      : "",
                  with_commas(simulation.evaluations())));
  if (simulation.integrator().residual_drop) print_row("residual", describe_residual(simulation));
  if (simulation.settings().time.is_implicit())
    print_row("newton",
              counted(simulation.integrator().newton.linear_iterations, "linear iteration"));
  // A steady run measures its forces at its end, but not when it is stopped or diverges.
  if (simulation.at_end()) {
    for (const std::string& line : describe_forces(simulation.integrator(), 8))
      print_row("forces", line);
  }
  if (const std::optional<double> fraction = filtered_fraction(simulation))
    print_row("filter", fmt::format("acted on {:.3g}% of the elements in a stage, on average",
                                    100 * *fraction));
  print_row("time", fmt::format("{:.2f} s: set-up {:.2f}, stepping {:.2f}, plugins {:.2f}", total,
                                timings.setup, stepping, total - timings.setup - stepping));

  const double rate = gdof_per_second(simulation, performance.evaluations, performance.stepping);
  const std::size_t gpus = distinct_gpus(simulation.job().placements()).size();
  print_row("rate", fmt::format("{:.4g} GDoF/s{}", rate,
                                gpus > 1 ? fmt::format(", {:.4g} on each of {} GPUs",
                                                       rate / static_cast<double>(gpus), gpus)
                                         : ""));
  if (performance.halo_max > 0) {
    print_row("halo",
              fmt::format("waited {:.2f} s on average; minimum {:.2f}, maximum {:.2f}",
                          performance.halo_mean, performance.halo_min, performance.halo_max));
  }
}

}  // namespace squall
