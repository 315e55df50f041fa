#include "commands/scale.hpp"

#include <fmt/ranges.h>

#include "api/command.hpp"
#include "api/load_case.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "os/child_process.hpp"
#include "studies/scaling_model.hpp"
#include "studies/scaling_study.hpp"

namespace squall {
namespace {

std::vector<std::string> launch_words(const ScaleOptions& options, int ranks) {
  std::vector<std::string> words;
  try {
    words = split_words(options.launcher);
  } catch (const std::invalid_argument& problem) {
    throw bad_input("--launcher: {}", problem.what());
  }
  if (words.empty() || !is_program(words.front()))
    throw bad_environment("there is no launcher '{}'; name one with --launcher, such as srun",
                          excerpt(options.launcher));

  const std::string mark = "{n}";
  if (options.launcher.find(mark) == std::string::npos) words.insert(words.end(), {"-n", mark});
  for (std::string& word : words) {
    for (std::size_t at = 0; (at = word.find(mark)) != std::string::npos;)
      word.replace(at, mark.size(), std::to_string(ranks));
  }
  words.insert(words.end(), {std::filesystem::read_symlink("/proc/self/exe"), timing_command,
                             "--seconds", fmt::to_string(options.seconds)});
  if (options.backend != Backend::automatic)
    words.insert(words.end(), {"-b", options.backend == Backend::cuda ? "cuda" : "cpu"});
  for (const std::string& setting : options.settings) words.push_back("--set=" + setting);
  words.insert(words.end(), {"--", options.mesh, options.config});
  return words;
}

// Returns Squall's own message if there is one, and otherwise the beginning of the launcher's.
Error explain_failure(int ranks, const ProgramResult& run) {
  const std::string lead = "the run on " + counted(ranks, "rank");
  const std::string mark = "error: ";
  const bool is_known = run.status == static_cast<int>(ExitCode::bad_input) ||
                        run.status == static_cast<int>(ExitCode::diverged);
  constexpr std::size_t max_lines = 6;
  std::vector<std::string> lines;
  for (const std::string& line : split(run.output, '\n')) {
    if (line.starts_with(mark))
      return {is_known ? static_cast<ExitCode>(run.status) : ExitCode::environment,
              fmt::format("{} failed: {}", lead, line.substr(mark.size()))};
    if (line.find_first_not_of('-') != std::string::npos && lines.size() < max_lines)
      lines.push_back("\n  " + line);
  }
  return bad_environment("{} {}{}", lead, run.failure.value_or("gave no timing"),
                         fmt::join(lines, ""));
}

// Each of the runs' warnings is passed on once.
StepTiming time_on(const ScaleOptions& options, int ranks, std::set<std::string>& warnings) {
  const ProgramResult run = capture_program(launch_words(options, ranks));
  const std::string mark = "warning: ";
  for (const std::string& line : split(run.output, '\n')) {
    if (line.starts_with(mark) && warnings.insert(line).second)
      log::warning(line.substr(mark.size()));
  }
  const std::optional<StepTiming> timing = find_timing(run.output);
  if (!timing) throw explain_failure(ranks, run);
  if (timing->ranks == ranks) return *timing;
  throw bad_environment(
      "the launcher was to start {}, but Squall found itself among {}; is it of the MPI that "
      "Squall was built with?",
      counted(ranks, "rank"), timing->ranks);
}

std::filesystem::path output_file(const ScaleOptions& options, const char* extension) {
  std::filesystem::path path = options.output;
  if (path.extension() == ".csv" || path.extension() == ".svg") path.replace_extension();
  return path += extension;
}

void print_study(const ScaleOptions& options, const ScalingStudy& study) {
  const StepTiming& best = study.recommended();
  log::result(as_format(options.format, study.report(), {{{"recommended-ranks"}, best.ranks}}));
  log::info(fmt::format("\nUse {}: the most of these that {} {:.0f}% efficiency with a {} each.",
                        counted(best.ranks, "rank"), best.ranks == 1 ? "keeps" : "keep",
                        100 * useful_efficiency, best.gpus > 0 ? "GPU" : "core"));
  log::info(fmt::format("The table is in {}, and its plot in {}.",
                        output_file(options, ".csv").string(),
                        output_file(options, ".svg").string()));
  if (std::any_of(study.runs.begin(), study.runs.end(),
                  [](const StepTiming& run) { return run.is_crowded; }))
    log::warning(
        fmt::format("ranks that share a {} take turns, so those rows say nothing of scaling",
                    best.gpus > 0 ? "GPU" : "core"));
}

}  // namespace

ExitCode study_scaling(const ScaleOptions& options) {
  if (options.format != ReportFormat::text) log::keep_output_for_results();
  if (is_one_of_several_ranks())
    return run_alone([] {
      throw bad_input("squall scale starts its own ranks; run it without mpiexec or srun");
    });

  return run_without_mpi([&] {
    Outputs outputs(output_rules(options));
    const auto table = outputs.claim(output_file(options, ".csv"), FileKind::scaling_table);
    const auto chart = outputs.claim(output_file(options, ".svg"), FileKind::chart);
    outputs.open();
    ScalingStudy study;
    std::set<std::string> warnings;
    std::optional<Error> failure;
    for (const int ranks : std::set(options.ranks.begin(), options.ranks.end())) {
      log::info(fmt::format("Timing {} ...", counted(ranks, "rank")));
      try {
        study.runs.push_back(time_on(options, ranks, warnings));
      } catch (const Error& error) {
        if (failure && std::string_view(failure->what()) != error.what())
          log::warning(error.what());
        if (!failure) failure = error;
        if (error.code() == ExitCode::environment) continue;  // The case may fit on more GPUs.
        break;
      }
      write_lines(outputs.destination(table), as_csv(study.report()));
      study.write_chart(outputs.destination(chart),
                        "Strong scaling of " + excerpt(options.mesh.filename().string()));
    }
    if (!study.runs.empty()) print_study(options, study);
    if (failure) throw Error(*failure);
  });
}

}  // namespace squall
