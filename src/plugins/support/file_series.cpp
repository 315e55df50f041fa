#include "plugins/support/file_series.hpp"

#include "plugins/support/plugin.hpp"

namespace squall {

FileSeries::FileSeries(const Section& section, const SimulationView& simulation, FileKind kind,
                       double origin)
    : section_(section),
      kind_(kind),
      world_(simulation.job().world()),
      file_ranks_(world_.duplicate()),
      region_(read_region(section, simulation)) {
  world_.collective_try([&] {
    in_background_ = section.limit("async-timeout", "60") > 0 && MpiSession::allows_threads();
    post_action_.emplace(section, world_, simulation.mesh().part.file,
                         simulation.config().is_stored());
    schedule_.emplace(section, simulation.settings().time, origin, kind == FileKind::solution,
                      simulation.restart_time());
  });
}

void FileSeries::claim(Outputs& outputs) {
  outputs_ = &outputs;
  claim_for(section_, "basename", [&] {
    outputs.claim_series(schedule_->pattern(), schedule_->expected_names(outputs), kind_,
                         section_.name());
  });
}

void FileSeries::write(SimulationView& simulation, const std::function<FileContents()>& make) {
  simulation.require_finite();
  const Performance now = measure_performance(simulation);
  const Ini run = run_statistics(simulation, now, std::exchange(at_last_file_, now));

  wait_for_file();
  post_action_->wait_before_next_file();
  Destination target;
  world_.collective_try([&] {
    if (outputs_ == nullptr) return;
    const std::filesystem::path name = schedule_->take_name(simulation.time(), *outputs_);
    target = kind_ == FileKind::solution && region_.is_whole
                 ? outputs_->next_restart_file(name, section_.name())
                 : outputs_->next_file(name, kind_, section_.name());
  });
  auto file = std::make_unique<PreparedFile>(simulation, region_, make(), run);
  writing_ = std::async(
      in_background_ ? std::launch::async : std::launch::deferred,
      [this, &device = simulation.job().device(), target, file = std::move(file)]() mutable {
        device.attach_thread();
        std::exchange(file, nullptr)->write(file_ranks_, target);
      });
  schedule_->move_on();
  last_step_count_ = simulation.step_count();
  if (!in_background_) writing_.wait();  // Only this thread may call MPI, so it does the writing.
  post_action_->queue(writing_, target.path, simulation.time());
  if (!in_background_) {
    wait_for_file();
    post_action_->wait_before_next_file();
  }
  post_action_->report();
}

void FileSeries::finish() {
  wait_for_file();
  post_action_->wait_for_all();
  post_action_->report();
}

void FileSeries::wait_for_file() {
  if (!writing_.valid()) return;
  const std::optional<Index> steps = std::exchange(last_step_count_, std::nullopt);
  world_.collective_try([&] { std::exchange(writing_, {}).get(); });
  last_step_count_ = steps;
}

}  // namespace squall
