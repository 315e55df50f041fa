#include "commands/check.hpp"

#include <fmt/ranges.h>

#include "api/advice.hpp"
#include "api/command.hpp"
#include "api/load_case.hpp"
#include "api/report.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "device/dry_run_gpu.hpp"
#include "io/mesh_input.hpp"
#include "mesh/quality.hpp"
#include "partition/survey.hpp"
#include "plugins/checkpoint.hpp"
#include "plugins/plugins.hpp"
#include "settings/unused_settings.hpp"
#include "studies/scaling_model.hpp"

namespace squall {
namespace {

constexpr double mebibyte = 1 << 20;

// Holds each finding twice: in a sentence, and as a value for CSV or JSON.
struct Findings {
  void say(std::string_view label, const std::string& text) {
    lines.push_back(labelled(label, text));
  }

  // Records a value, and returns it for use in the sentence.
  template <class T>
  T note(std::vector<std::string> path, const T& value) {
    if constexpr (std::is_integral_v<T>) {
      facts.push_back({std::move(path), static_cast<long long>(value)});
    } else {
      facts.push_back({std::move(path), value});
    }
    return value;
  }

  std::string note_location(const std::string& group, const std::string& name, std::int64_t element,
                            Point position) {
    note({group, name + "-element"}, element);
    for (int axis = 0; axis < dimensions; ++axis)
      note({group, name + '-' + axis_names[axis]}, position[axis]);
    return describe(element, position, dimensions);
  }

  int dimensions;
  std::vector<std::string> lines = {};
  std::vector<Fact> facts = {};
};

void describe_mesh(Findings& found, const Mesh& mesh) {
  const MeshQuality survey(mesh);
  found.say("mesh", fmt::format("{}, from {} to {}", found.note({"mesh", "file"}, mesh.file),
                                describe(survey.extent.low, found.dimensions),
                                describe(survey.extent.high, found.dimensions)));
  found.note({"mesh", "elements"}, mesh.element_count());
  for (const ElementBlock& block : mesh.blocks.values) {
    const std::string shape(shape_name(block.shape));
    if (block.size() == 0) continue;
    const int count = found.note({"mesh", shape, "elements"}, block.size());
    const int order = found.note({"mesh", shape, "order"}, block.order);
    found.say("",
              fmt::format(
                  "{} of order {}, {} of them curved", counted(count, block.shape), order,
                  with_commas(found.note({"mesh", shape, "curved"}, survey.curved[block.shape]))));
  }
  for (std::size_t i = 0; i < mesh.boundaries.size(); ++i) {
    const Index faces =
        found.note({"boundary-faces", mesh.boundaries[i]}, survey.boundary_faces[i]);
    found.say(i == 0 ? "boundary" : "",
              fmt::format("{}: {}", excerpt(mesh.boundaries[i]), counted(faces, "face")));
  }
  if (found.note({"mesh", "periodic-pairs"}, survey.periodic_pairs) > 0)
    found.say("periodic", counted(survey.periodic_pairs, "pair") + " of faces");

  const auto quality = [&](std::string_view label, std::string_view words,
                           const MeshQuality::Minimum& worst, double value,
                           std::string_view unit = "") {
    std::string key = lower_case(words);
    std::replace(key.begin(), key.end(), ' ', '-');
    found.note({"quality", key}, value);
    found.say(label,
              fmt::format("{} {:.3g}{}, in {}", words, value, unit,
                          found.note_location("quality", key, worst.element, worst.position)));
  };
  quality("quality", "shortest edge", survey.edge, survey.edge.value);
  quality("", "smallest angle", survey.angle, survey.angle.value, " degrees");
  quality("", "greatest aspect ratio", survey.edge_ratio, 1 / survey.edge_ratio.value);
  quality("", "least Jacobian ratio", survey.jacobian_ratio, survey.jacobian_ratio.value);
  if (survey.jacobian_ratio.value > 0) return;
  log::warning(fmt::format(
      "{}: {}, has a Jacobian that is not positive everywhere, so a run at a higher order may "
      "refuse it",
      mesh.file,
      describe(survey.jacobian_ratio.element, survey.jacobian_ratio.position, found.dimensions)));
}

void describe_dt(Findings& found, const Simulation& simulation) {
  const TimeSettings& time_settings = simulation.settings().time;
  const StableDt& stable = simulation.stable_dt();
  found.note({"step", "stable"}, stable.dt);
  found.say(
      "step",
      fmt::format("stable up to about {:.3g} at the start (an estimate), limited by {}", stable.dt,
                  found.note_location("step", "limiting", stable.element, stable.position)));
  if (found.note({"step", "controller"}, controller_kinds.name_of(time_settings.controller)) !=
      "none") {
    return found.say("", fmt::format("controller = {} chooses the steps",
                                     controller_kinds.name_of(time_settings.controller)));
  }
  found.note({"step", "dt"}, time_settings.dt);
  const double fraction = found.note({"step", "dt-over-stable"}, time_settings.dt / stable.dt);
  const auto steps = static_cast<Index>(std::ceil(
      (time_settings.end - time_settings.start - time_settings.tolerance(time_settings.end)) /
      time_settings.dt));
  found.say("",
            fmt::format("dt = {:g} is {:.3g} times that, and takes {} to tend", time_settings.dt,
                        fraction,
                        counted(found.note({"step", "steps"}, std::max<Index>(steps, 0)), "step")));
}

// Returns the largest part's fraction of the work.
double describe_parts(Findings& found, const std::vector<PartSurvey>& parts,
                      const PerShape<int>& costs) {
  const auto size = [](const PartSurvey& part) { return sum_over(part.elements); };
  const auto work = [&](const PartSurvey& part) {
    return sum_over(per_shape([&](Shape shape) { return costs[shape] * part.elements[shape]; }));
  };
  const auto max_over_parts = [&](const auto& measure) {
    Index maximum = std::numeric_limits<Index>::min();
    for (const PartSurvey& part : parts) maximum = std::max(maximum, std::invoke(measure, part));
    return maximum;
  };
  double total = 0;
  for (const PartSurvey& part : parts) total += static_cast<double>(work(part));
  const double fraction = static_cast<double>(max_over_parts(work)) / total;

  const Index ranks = found.note({"parts", "ranks"}, std::ssize(parts));
  const Index fewest =
      found.note({"parts", "fewest-elements"},
                 -max_over_parts([&](const PartSurvey& part) { return -size(part); }));
  const Index largest = found.note({"parts", "most-elements"}, max_over_parts(size));
  const double balance = found.note({"parts", "imbalance"}, fraction * static_cast<double>(ranks));
  const Index halo =
      found.note({"parts", "most-halo-faces"}, max_over_parts(&PartSurvey::halo_faces));
  const Index neighbours =
      found.note({"parts", "most-neighbours"}, max_over_parts(&PartSurvey::neighbours));
  if (ranks == 1) return fraction;
  found.say(
      "parts",
      fmt::format("{} ranks get {} to {} elements each; the busiest has {:.3f} times the mean work",
                  ranks, with_commas(fewest), with_commas(largest), balance));
  found.say("", fmt::format("a halo has up to {}, with up to {}", counted(halo, "face"),
                            counted(neighbours, "other rank")));
  return fraction;
}

void describe_gpus(Findings& found, const Simulation& simulation, int ranks, double max_fraction) {
  const auto bytes = static_cast<double>(simulation.job().device().requested_bytes());
  const double each = found.note({"gpus", "mebibytes-each"}, max_fraction * bytes / mebibyte);
  found.note({"gpus", "mebibytes"}, bytes / mebibyte);
  found.say("memory",
            fmt::format(
                "{:.1f} MiB on one GPU{}, besides CUDA's own", bytes / mebibyte,
                ranks > 1 ? fmt::format(", or about {:.1f} MiB on each of {}", each, ranks) : ""));

  // The scaling model is of explicit steps.
  if (simulation.settings().time.is_implicit()) {
    return found.say(
        "", fmt::format("and {:.1f} MiB on the host of rank 0, for the exact coarse solve",
                        found.note({"host", "mebibytes"},
                                   static_cast<double>(simulation.host_bytes()) / mebibyte)));
  }
  const ScalingModel model(simulation.discretisation().degrees_of_freedom(), simulation.settings(),
                           gpus_in_a_node);
  const int useful = found.note({"gpus", "estimated-useful"}, model.useful_gpus());
  const int shown = found.note({"gpus", "estimate-for"}, ranks > 1 ? ranks : useful + 1);
  found.say("GPUs", fmt::format("it can use {} at {:.0f}% efficiency; {} would reach {:.0f}%",
                                counted(useful, "GPU"), 100 * useful_efficiency, shown,
                                100 * found.note({"gpus", "estimated-efficiency"},
                                                 model.efficiency(shown))));
  found.say("",
            "(an estimate, from the fused kernels' rate and halo cost on one GPU; squall scale "
            "measures it)");
}

Owners divide(const Mesh& mesh, const MeshRequest& request, int ranks) {
  const std::optional<std::string> name = choose_partitioning(request, ranks);
  if (!name) return partition_mesh(mesh, ranks, request.costs);
  const PyfrmReader file(request.path);
  return file.owners(file.partitioning(*name));
}

Findings examine(const CheckOptions& options) {
  const bool has_case = !options.config.empty();
  Config config = load_optional_config(options);
  Settings settings;
  settings.order = usual_order;
  if (has_case) settings = read_settings(config);
  read_device_settings(Backend::automatic, config);
  check_plugin_sections(config);

  const MeshRequest request = mesh_request(options, config, settings.order);
  const Mesh mesh = read_mesh(request.path, request.options);
  const bool counts_parts = !options.ranks && options.partitioning && is_pyfrm(options.mesh);
  const int ranks =
      counts_parts ? static_cast<int>(
                         PyfrmReader(options.mesh).partitioning(*options.partitioning).parts.size())
                   : options.ranks.value_or(1);
  const std::vector<PartSurvey> parts = survey_parts(mesh, divide(mesh, request, ranks), ranks);
  DistributedMesh whole = undivided(mesh);

  Findings found{mesh.dimensions()};
  if (!has_case) {
    require_untangled(whole.part, usual_order);
    describe_mesh(found, mesh);
    describe_parts(found, parts, request.costs);
    return found;
  }
  const Communicator alone = Communicator::self();
  const Job job(alone, std::make_unique<DryRunGpu>());
  Simulation simulation(job, config, std::move(settings), std::move(whole), {}, {});
  Outputs outputs(output_rules(options));
  const Observers plugins = make_plugins(config, simulation, outputs);
  claim_checkpoint(simulation, plugins, outputs);
  report_unused_settings(config, alone);
  advise_on_dt(simulation);

  describe_mesh(found, mesh);
  found.say("case", describe_case(simulation));
  found.note({"case", "order"}, simulation.settings().order);
  found.note({"case", "degrees-of-freedom"}, simulation.discretisation().degrees_of_freedom());
  found.say("kernels",
            found.note({"case", "kernels"}, kernel_choices.name_of(simulation.kernels())));
  describe_dt(found, simulation);
  describe_gpus(found, simulation, ranks, describe_parts(found, parts, request.costs));
  return found;
}

}  // namespace

ExitCode check_case(const CheckOptions& options) {
  if (options.format != ReportFormat::text) log::keep_output_for_results();
  return run_on_ranks([&](const Communicator& world) {
    world.collective_try([&] {
      if (!world.is_root()) return;
      const Findings found = examine(options);
      log::result(options.format == ReportFormat::json ? as_json(found.facts)
                  : options.format == ReportFormat::csv
                      ? as_csv(found.facts)
                      : fmt::to_string(fmt::join(found.lines, "\n")));
    });
    return ExitCode::done;
  });
}

}  // namespace squall
