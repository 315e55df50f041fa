#include "commands/sweep.hpp"

#include "api/command.hpp"
#include "api/load_case.hpp"
#include "base/digest.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "commands/child_runs.hpp"
#include "config/environment.hpp"
#include "io/mesh_input.hpp"
#include "os/stop_signals.hpp"
#include "studies/point_folder.hpp"
#include "studies/variation.hpp"

namespace squall {
namespace {

// Describes the case with one of the values.
struct PointCase {
  std::vector<std::string> settings;
  std::string digest;
  double duration;
  bool tests_convergence;
};

void require_files_in_folder(Config& config) {
  for (const std::string& name : config.sections_starting("soln-plugin-")) {
    const Section section = config.section(name);
    for (const char* key : {"basedir", "basename", "file"}) {
      const std::filesystem::path path = section.has(key) ? section.text(key) : "";
      if (path.is_absolute() || path.lexically_normal().string().starts_with("../") || path == "..")
        throw section.error(
            key, "leads out of the folder that a sweep gives each point; make it relative");
    }
  }
}

PointStatus status_after(ExitCode code) {
  switch (code) {
    case ExitCode::not_converged: return PointStatus::not_converged;
    case ExitCode::diverged: return PointStatus::diverged;
    default: return PointStatus::failed;
  }
}

class Sweep {
 public:
  explicit Sweep(const SweepOptions& options)
      : options_(options),
        variation_(parse_variation(options.variation)),
        polar_{variation_.key, {}} {
    for (const std::string& value : variation_.values) polar_.points.push_back({value});
    if (options.launcher || options.ranks > 1)
      launcher_ = launcher_words(options.launcher.value_or("mpiexec"), options.ranks);
    Config config = load_config(options);
    // A misspelt constant would be accepted as a new one, and every point would be the same.
    const Section section = config.section(variation_.section);
    if (variation_.section == "constants" && !section.has(variation_.key)) {
      throw section.error("", fmt::format("has no '{}' to vary{}", variation_.key,
                                          suggestion(variation_.key, section.keys())));
    }
    require_some_sound_case();
    mesh_uuid_ = read_mesh(options.mesh, {.conditions = boundaries_with_conditions(config)}).uuid;
  }

  ExitCode run() {
    Outputs outputs(output_rules(options_));
    const auto table = outputs.claim(study_file(options_.output, ".csv"), FileKind::sweep_table);
    const auto chart = outputs.claim(study_file(options_.output, ".svg"), FileKind::chart);
    outputs.open();
    for (PolarPoint& point : polar_.points) {
      if (is_stopping()) break;
      try {
        take(point);
      } catch (const Error& error) {
        point.status = status_after(error.code());
        note_failure(point, error);
      }
      write_lines(outputs.destination(table), as_csv(polar_.report()));
      polar_.write_chart(outputs.destination(chart),
                         "Sweep of " + excerpt(options_.config.filename().string()));
    }
    backups_.report();
    log::result(as_format(options_.format, polar_.report()));
    log::info(
        fmt::format("\nThe table is in {}, and its plot in {}.", table.string(), chart.string()));
    if (is_stopping()) {
      log::info("The sweep was stopped. The same command goes on with it.");
      return ExitCode::checkpointed;
    }
    if (failure_) throw Error(*failure_);
    return ExitCode::done;
  }

 private:
  // A scheduler may signal only the ranks of a point's run.
  bool is_stopping() const {
    return StopSignals::received() != 0 ||
           std::any_of(polar_.points.begin(), polar_.points.end(), [](const PolarPoint& point) {
             return point.status == PointStatus::stopped;
           });
  }

  std::string name_of(const PolarPoint& point) const { return variation_.key + '=' + point.value; }

  PointCase read_case(const PolarPoint& point) const {
    std::vector<std::string> settings = options_.settings;
    settings.push_back(variation_.section + '.' + name_of(point));
    Config config = Config::load(options_.config, settings);
    const std::string text = mesh_uuid_ + EnvironmentValues().expand(config.text());
    const TimeSettings time = read_settings(config).time;
    if (!time.is_steady())
      throw config.section("solver-time-integrator")
          .error("controller", "a sweep is of steady flows; use steady or local-cfl");
    require_files_in_folder(config);
    return {settings, digest(text), time.end - time.start, time.cfl.tests_convergence()};
  }

  // A mistake that every point shares is refused before any file is touched.
  void require_some_sound_case() const {
    std::optional<Error> first;
    for (const PolarPoint& point : polar_.points) {
      try {
        read_case(point);
        return;
      } catch (const Error& error) {
        first = first.value_or(error);
      }
    }
    throw Error(first.value());
  }

  // Keeps a point that an earlier call finished, goes on with one that it left, or begins afresh.
  void take(PolarPoint& point) {
    const PointCase point_case = read_case(point);
    const PointFolder folder(study_file(options_.output, "") / name_of(point));
    std::optional<PointRecord> record = folder.record();
    const bool goes_on = record && record->case_digest == point_case.digest &&
                         record->status != PointStatus::diverged &&
                         record->status != PointStatus::failed;
    std::optional<PointSolution> own = goes_on ? folder.latest_solution() : std::nullopt;
    if (!own) {
      clear(folder);
      record = {point_case.digest, PointStatus::stopped,
                last_finished_ ? last_finished_->steps : 0};
    }
    if (!is_finished(record.value().status)) {
      folder.write(*record);
      record->status = launch(point, point_case, folder, own ? own : last_finished_);
      folder.write(*record);
      own = folder.latest_solution();
    }
    point.status = record.value().status;
    if (!own || !(is_finished(point.status) || point.status == PointStatus::not_converged)) return;
    point.iterations = own->steps - record.value().first_step;
    point.coefficients = own->coefficients;
    if (is_finished(point.status)) last_finished_ = own;
  }

  void clear(const PointFolder& folder) {
    // Only a folder that a sweep has made may be discarded.
    if (options_.overwrite && folder.record()) std::filesystem::remove_all(folder.path());
    if (std::filesystem::exists(folder.path())) backups_.move(folder.path());
    std::error_code error;
    std::filesystem::create_directories(folder.path(), error);
    if (error) throw cannot_write(folder.path().string(), error.value());
  }

  // Each launch may take as many steps as the case allows, whatever the time that it starts from.
  PointStatus launch(const PolarPoint& point, const PointCase& point_case,
                     const PointFolder& folder, const std::optional<PointSolution>& start) {
    log::info(fmt::format("Running {} ...", name_of(point)));
    std::vector<std::string> settings = point_case.settings;
    if (start)
      settings.push_back("solver-time-integrator.tend=" +
                         format_real(start->time + point_case.duration));
    std::vector<std::string> words = launcher_;
    add_command_words(words, start ? "restart" : "run", options_.backend, settings);
    words.push_back(std::filesystem::absolute(options_.mesh));
    if (start) words.push_back(start->path);
    words.push_back(std::filesystem::absolute(options_.config));

    const ProgramResult run = capture_program(
        words, {folder.path(), folder.path() / "log.txt", [this] { return is_stopping(); }});
    pass_on_warnings(run, warnings_);
    if (!run.failure)
      return point_case.tests_convergence ? PointStatus::converged : PointStatus::done;
    if (is_stopping() || run.status == static_cast<int>(ExitCode::checkpointed))
      return PointStatus::stopped;
    const Error error = explain_failure("its run", run);
    note_failure(point, error);
    return status_after(error.code());
  }

  // The first failure gives the exit code. Any other that says something new is a warning.
  void note_failure(const PolarPoint& point, const Error& error) {
    if (!warnings_.insert(error.what()).second) return;
    const std::string message = fmt::format("at {}, {}", name_of(point), error.what());
    if (failure_) return log::warning(message);
    failure_.emplace(error.code(), message);
  }

  const SweepOptions& options_;
  Variation variation_;
  Polar polar_;
  std::vector<std::string> launcher_;
  std::string mesh_uuid_;
  std::optional<PointSolution> last_finished_;
  std::optional<Error> failure_;
  std::set<std::string> warnings_;
  Backups backups_;
};

}  // namespace

ExitCode sweep(const SweepOptions& options) {
  if (options.format != ReportFormat::text) log::keep_output_for_results();
  if (const std::optional<ExitCode> refusal = refuse_launcher("sweep")) return *refusal;
  ExitCode code = ExitCode::done;
  const ExitCode failure = run_without_mpi([&] {
    Sweep study(options);
    StopSignals signals;
    signals.include_interrupts();
    code = study.run();
  });
  return failure != ExitCode::done ? failure : code;
}

}  // namespace squall
