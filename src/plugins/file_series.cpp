#include "plugins/file_series.hpp"

namespace squall {

FileSeries::FileSeries(const Section& section, const Simulation& simulation, double origin,
                       int first)
    : world_(simulation.job().world()),
      file_ranks_(world_.duplicate()),
      region_(read_region(section, simulation)) {
  world_.together([&] {
    in_background_ = section.limit("async-timeout", "60") > 0 && MpiSession::allows_threads();
    post_action_.emplace(section, simulation.mesh().part.file);
    schedule_.emplace(section, simulation.settings().time, origin, first, simulation.restart());
  });
}

void FileSeries::begin() const {
  if (world_.is_root()) schedule_->prepare_directory();
}

void FileSeries::write(Simulation& simulation, const std::function<FileContents()>& make) {
  simulation.require_finite();
  const Performance now = measure_performance(simulation);
  const Ini run = run_statistics(simulation, now, std::exchange(at_last_file_, now));

  wait_for_file();
  auto file = std::make_unique<PreparedFile>(simulation, region_, make(), run);
  writing_ = std::async(in_background_ ? std::launch::async : std::launch::deferred,
                        [this, &device = simulation.job().device(), time = simulation.time(),
                         path = world_.is_root() ? schedule_->take_name(simulation.time()) : "",
                         file = std::move(file)]() mutable {
                          device.attach_thread();
                          std::exchange(file, nullptr)->write(file_ranks_, path);
                          if (world_.is_root()) post_action_->run(path, time);
                        });
  schedule_->move_on();
  if (!in_background_) wait_for_file();
}

void FileSeries::finish() {
  wait_for_file();
  post_action_->finish();
}

void FileSeries::wait_for_file() {
  if (writing_.valid()) world_.together([&] { writing_.get(); });
}

}  // namespace squall
