#include "plugins/checkpoint.hpp"

#include "base/text.hpp"
#include "plugins/support/solution_output.hpp"

namespace squall {
namespace {

std::filesystem::path checkpoint_name(const SimulationView& simulation,
                                      const Observers& observers) {
  std::filesystem::path path = std::filesystem::path(simulation.mesh().part.file).filename();
  for (const auto& observer : observers) {
    if (!observer.value->writes_solutions()) continue;
    path = observer.value->solution_name(simulation.time());
    break;
  }
  // A file's name has at most 255 bytes, and a checkpoint must not fail for want of them.
  constexpr std::size_t max_stem_bytes = 180;
  const std::string stem = path.stem().string();
  return path.replace_filename(fmt::format("{}-checkpoint-{}.pyfrs",
                                           stem.size() > max_stem_bytes ? excerpt(stem) : stem,
                                           simulation.step_count()));
}

}  // namespace

bool is_saved(const SimulationView& simulation, const Observers& observers) {
  return simulation.is_at_restart() ||
         std::any_of(observers.begin(), observers.end(),
                     [&](const auto& observer) { return observer.value->has_saved(simulation); });
}

void claim_checkpoint(const SimulationView& simulation, const Observers& observers,
                      Outputs& outputs) {
  const Communicator& world = simulation.job().world();
  world.collective_try([&] {
    if (world.is_root() && !is_finished_already(simulation))
      outputs.claim_folder_of(checkpoint_name(simulation, observers), FileKind::solution);
  });
}

std::filesystem::path write_checkpoint(SimulationView& simulation, const Observers& observers,
                                       Outputs& outputs) {
  FileContents contents = restart_contents(simulation, prepare_to_save(simulation, observers));
  const Region region = whole_region(simulation.mesh());
  const PreparedFile file(simulation, region, std::move(contents),
                          run_statistics(simulation, measure_performance(simulation), {}));
  const Communicator& world = simulation.job().world();
  Destination target;
  world.collective_try([&] {
    if (world.is_root())
      target = outputs.next_restart_file(checkpoint_name(simulation, observers), "");
  });
  world.collective_try([&] { file.write(world, target); });
  return target.path.lexically_normal();
}

}  // namespace squall
