#include "studies/timings.hpp"

#include <algorithm>

#include "base/log.hpp"
#include "base/text.hpp"
#include "io/pyfr/pyfrs_reader.hpp"
#include "kernels/physics/state.hpp"

namespace squall {
namespace {

// The totals count from the start of the program.
struct Totals {
  double wall;
  double stepping;
  double evaluations;
};

struct TimedFile {
  std::string name;
  double time;
  Totals totals;
  std::optional<double> setup;  // PyFR's files do not give the set-up time.
  std::optional<double> freedoms;
  long long devices;
  bool is_on_cpus;
  std::string run;  // The files of one run have the same text here.
};

// PyFR uses one GPU per rank, and its /stats give neither the ranks nor the size of the case.
void count_from_arrays(const PyfrsReader& file, TimedFile& timed) {
  double freedoms = 0;
  bool is_whole = true;
  for (const Shape shape : all_shapes) {
    const PyfrsReader::Block& block = file.block(shape);
    freedoms +=
        1.0 * variables_in(dimensions_of(shape)) * block.elements * point_count(shape, block.order);
    is_whole = is_whole && !block.is_subset;
    for (const int rank : file.ranks(shape)) timed.devices = std::max(timed.devices, rank + 1LL);
  }
  if (is_whole) timed.freedoms = freedoms;
}

TimedFile read_timings(const std::filesystem::path& path) {
  const PyfrsReader file(path);
  Config stats = file.stats();
  const Section integrator = stats.section("solver-time-integrator");
  const double wall = integrator.real("wall-time");
  TimedFile timed{path.string(), file.time(), {wall, wall, integrator.real("nfevals")}, {}, {}, 1,
                  false,         {}};
  if (stats.has_section("performance")) {
    const Section performance = stats.section("performance");
    timed.totals.stepping = performance.real("stepping-time");
    timed.setup = performance.real("setup-time");
    timed.freedoms = performance.real("degrees-of-freedom");
    timed.is_on_cpus = performance.text("backend") == "cpu";
    timed.devices = performance.count(timed.is_on_cpus ? "ranks" : "gpus");
  } else {
    for (const std::string& key : integrator.keys("plugin-wall-time-"))
      timed.totals.stepping -= integrator.real(key);
    count_from_arrays(file, timed);
  }
  timed.run = fmt::format("{} {} {} {} {}", path.parent_path().string(),
                          file.file().text("mesh-uuid"), timed.devices, timed.setup.value_or(0),
                          timed.setup ? "" : file.file().text("config"));
  return timed;
}

// Folders keep the order in which they were given.
void sort_by_run(std::vector<TimedFile>& files) {
  std::map<std::filesystem::path, std::size_t> folders;
  std::map<std::string, std::pair<std::size_t, double>> starts;
  for (const TimedFile& file : files) {
    const std::pair start{
        folders.try_emplace(std::filesystem::path(file.name).parent_path(), folders.size())
            .first->second,
        file.time};
    auto& earliest = starts.try_emplace(file.run, start).first->second;
    earliest = std::min(earliest, start);
  }
  std::stable_sort(files.begin(), files.end(), [&](const TimedFile& a, const TimedFile& b) {
    return std::tie(starts[a.run], a.run, a.time) < std::tie(starts[b.run], b.run, b.time);
  });
}

// Returns the totals at the start of the file's interval. A restart's counts begin again.
std::optional<Totals> start_of_interval(const TimedFile* before, const TimedFile& file) {
  if (before != nullptr && before->run == file.run && before->totals.wall <= file.totals.wall &&
      before->totals.evaluations <= file.totals.evaluations) {
    return before->totals;
  }
  return file.setup ? std::optional(Totals{*file.setup, 0, 0}) : std::nullopt;
}

std::vector<Cell> timing_row(const TimedFile& file, const std::optional<Totals>& start) {
  std::vector<Cell> row{file.name, file.time, file.devices};
  if (!start || start->evaluations == file.totals.evaluations) return row;
  const Totals spent{file.totals.wall - start->wall, file.totals.stepping - start->stepping,
                     file.totals.evaluations - start->evaluations};
  row.insert(row.end(), {spent.wall, spent.stepping, std::llround(spent.evaluations)});
  if (!file.freedoms || spent.stepping <= 0) return row;
  const double work = 1e-9 * *file.freedoms * spent.evaluations;
  const auto devices = static_cast<double>(file.devices);
  row.insert(row.end(),
             {work / spent.stepping, work / spent.stepping / devices, work / spent.wall / devices});
  return row;
}

}  // namespace

ReportTable tabulate_timings(const std::vector<std::filesystem::path>& paths) {
  std::vector<TimedFile> files(paths.size());
  std::transform(paths.begin(), paths.end(), files.begin(), read_timings);
  sort_by_run(files);
  const auto on_cpus = std::count_if(files.begin(), files.end(),
                                     [](const TimedFile& file) { return file.is_on_cpus; });
  const std::string device = on_cpus == 0                   ? "GPU"
                             : on_cpus == std::ssize(files) ? "rank"
                                                            : "device";
  ReportTable report{{{"file", "file"},
                      {"t", "t"},
                      {"devices", device + "s"},
                      {"wall-time", "wall, s"},
                      {"stepping-time", "stepping, s"},
                      {"evaluations", "evaluations"},
                      {"gdof-per-s", "GDoF/s"},
                      {"gdof-per-s-per-device", "per " + device},
                      {"gdof-per-s-per-device-with-plugins", "with plugins"}}};

  const TimedFile* before = nullptr;
  for (const TimedFile& file : files) {
    const std::optional<Totals> start = start_of_interval(before, file);
    report.rows.emplace_back(timing_row(file, start)).resize(report.columns.size());
    const bool has_stepped = file.totals.evaluations > 0;
    if (!start && has_stepped)
      log::info(
          fmt::format("note: {} is PyFR's, whose set-up can be left out only with an earlier file "
                      "of the same run",
                      file.name));
    if (start && start->evaluations == 0 && has_stepped && !file.setup)
      log::info(fmt::format("note: the interval up to {} may include PyFR's tuning of its kernels",
                            file.name));
    before = &file;
  }
  return report;
}

}  // namespace squall
