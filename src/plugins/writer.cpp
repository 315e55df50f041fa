// [soln-plugin-writer]: writes solution files, on a background thread while stepping goes on.
#include <future>

#include "io/solution_file.hpp"
#include "parallel/row_stream.hpp"
#include "plugins/output_schedule.hpp"
#include "plugins/plugins.hpp"
#include "solver/statistics.hpp"

namespace squall {
namespace {

SolutionHeader make_header(const Simulation& simulation, std::string stats) {
  const Discretisation& discretisation = simulation.discretisation();
  SolutionHeader header{.creator = fmt::format("squall {}", version()),
                        .mesh_uuid = discretisation.part().uuid,
                        .config = simulation.config().text(),
                        .stats = std::move(stats),
                        .order = discretisation.order(),
                        .single_precision = simulation.settings().precision == Precision::single,
                        .blocks = {}};
  for (const Shape shape : discretisation.shapes()) {
    header.blocks[shape] = {discretisation.part().blocks[shape].header.in_mesh,
                            discretisation.reference(shape).solution_points};
  }
  return header;
}

// Only the root touches the file. After a failure it still takes every rank's rows.
void write_file(const Communicator& ranks, const DistributedMesh& mesh, const Snapshot& snapshot,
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
    stream_rows(ranks, mesh, shape, snapshot.rows(shape), snapshot.row_bytes(shape),
                [&](std::size_t first, std::span<const int> owners, const std::byte* rows) {
                  attempt([&] { file->write_rows(shape, first, owners, rows); });
                });
  }
  attempt([&] { file->commit(); });
  if (failure) std::rethrow_exception(failure);
}

class Writer final : public Observer {
 public:
  Writer(const Communicator& world, OutputSchedule schedule, bool in_background)
      : world_(world),
        file_ranks_(world.duplicate()),
        schedule_(std::move(schedule)),
        in_background_(in_background) {}

  double next_time() const override { return schedule_.next_time(); }

  void observe(Simulation& simulation) override {
    if (!schedule_.is_due(simulation.time())) return;
    simulation.require_finite();
    const Performance now = measure_performance(simulation);
    SolutionHeader header =
        make_header(simulation, format_stats(simulation, now, std::exchange(at_last_file_, now)));

    finish();
    world_.together([&] { snapshot_ = simulation.snapshot(); });
    writing_ = std::async(
        in_background_ ? std::launch::async : std::launch::deferred,
        [this, &simulation, path = schedule_.take(simulation.time()), header = std::move(header)] {
          simulation.job().device().attach_thread();
          write_file(file_ranks_, simulation.mesh(), *snapshot_, path, header);
        });
    if (!in_background_) finish();
  }

  void finish() override {
    if (!writing_.valid()) return;
    world_.together([&] { writing_.get(); });
    snapshot_.reset();
  }

 private:
  const Communicator& world_;
  Communicator file_ranks_;
  OutputSchedule schedule_;
  bool in_background_;
  Performance at_last_file_;
  std::shared_ptr<const Snapshot> snapshot_;
  std::future<void> writing_;
};

}  // namespace

std::unique_ptr<Observer> make_writer(const Section& section, const Simulation& simulation) {
  const Communicator& world = simulation.job().world();
  std::optional<OutputSchedule> schedule;
  bool in_background = false;
  world.together([&] {
    section.refuse("region", "*");
    section.refuse("region-type", "volume");
    section.refuse("region-expand", "0");
    section.refuse("post-action");
    if (section.boolean("write-gradients", "false")) section.refuse("write-gradients");
    in_background = section.real("async-timeout", "60") > 0 && MpiSession::allows_threads();
    schedule.emplace(section, simulation.settings().time);
    if (world.is_root()) schedule->prepare_directory();
  });
  return std::make_unique<Writer>(world, std::move(*schedule), in_background);
}

}  // namespace squall
