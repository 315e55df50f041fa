#include "plugins/file_series.hpp"

#include <fmt/ranges.h>

namespace squall {
namespace {

SolutionHeader make_header(const Simulation& simulation, const Region& region,
                           const FileContents& contents, const Ini& run) {
  Ini stats{
      {"data",
       {{"fields", fmt::to_string(fmt::join(contents.fields, ","))}, {"prefix", contents.prefix}}}};
  stats.insert(stats.end(), run.begin(), run.end());
  stats.insert(stats.end(), contents.stats.begin(), contents.stats.end());

  const Discretisation& discretisation = simulation.discretisation();
  SolutionHeader header{.creator = fmt::format("squall {}", version()),
                        .mesh_uuid = discretisation.part().uuid,
                        .config = simulation.config().text(),
                        .stats = format_ini(stats),
                        .prefix = contents.prefix,
                        .fields = contents.fields.size(),
                        .order = discretisation.order(),
                        .single_precision = contents.precision == Precision::single,
                        .blocks = {}};
  for (const Shape shape : discretisation.shapes()) {
    header.blocks[shape] = {region.rows[shape].count,
                            discretisation.reference(shape).solution_points, region.subsets[shape]};
  }
  return header;
}

// Only the root touches the file. After a failure it still takes every rank's rows.
void write_file(const Communicator& ranks, const Region& region, const FileContents& contents,
                const std::filesystem::path& path, const SolutionHeader& header) {
  std::exception_ptr failure;
  const auto attempt = [&](const auto& action) {
    try {
      if (ranks.is_root() && !failure) action();
    } catch (const std::exception&) {
      failure = std::current_exception();
    }
  };

  std::optional<SolutionFile> file;
  attempt([&] { file.emplace(path, header); });
  for (const Shape shape : all_shapes) {
    const std::size_t row_bytes =
        header.fields * header.blocks[shape].points.size() * value_bytes(contents.precision);
    stream_rows(ranks, region.rows[shape], contents.rows[shape], row_bytes,
                [&](std::size_t first, std::span<const int> owners, const std::byte* rows) {
                  attempt([&] { file->write_rows(shape, first, owners, rows); });
                });
  }
  attempt([&] { file->commit(); });
  if (failure) std::rethrow_exception(failure);
}

}  // namespace

FileSeries::FileSeries(const Section& section, const Simulation& simulation, double origin,
                       int first)
    : world_(simulation.job().world()),
      file_ranks_(world_.duplicate()),
      region_(read_region(section, simulation)) {
  world_.together([&] {
    in_background_ = section.limit("async-timeout", "60") > 0 && MpiSession::allows_threads();
    post_action_.emplace(section, simulation.mesh().part.file);
    schedule_.emplace(section, simulation.settings().time, origin, first);
    if (world_.is_root()) schedule_->prepare_directory();
  });
}

void FileSeries::write(Simulation& simulation, const std::function<FileContents()>& make) {
  simulation.require_finite();
  const Performance now = measure_performance(simulation);
  const Ini run = run_statistics(simulation, now, std::exchange(at_last_file_, now));

  wait_for_file();
  contents_ = make();
  writing_ = std::async(in_background_ ? std::launch::async : std::launch::deferred,
                        [this, &device = simulation.job().device(), time = simulation.time(),
                         path = schedule_->take(simulation.time()),
                         header = make_header(simulation, region_, contents_, run)] {
                          device.attach_thread();
                          write_file(file_ranks_, region_, contents_, path, header);
                          if (world_.is_root()) post_action_->run(path, time);
                        });
  if (!in_background_) wait_for_file();
}

void FileSeries::finish() {
  wait_for_file();
  post_action_->finish();
}

void FileSeries::wait_for_file() {
  if (!writing_.valid()) return;
  world_.together([&] { writing_.get(); });
  contents_ = {};
}

}  // namespace squall
