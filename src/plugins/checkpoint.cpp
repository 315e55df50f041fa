#include "plugins/checkpoint.hpp"

#include "plugins/solution_output.hpp"

namespace squall {
namespace {

std::optional<std::filesystem::path> first_file_name(const Observers& observers, double time) {
  for (const auto& observer : observers) {
    if (auto name = observer.value->file_name(time)) return name;
  }
  return std::nullopt;
}

}  // namespace

bool has_writer(const Observers& observers) {
  return first_file_name(observers, 0).has_value();
}

std::filesystem::path write_checkpoint(Simulation& simulation, const Observers& observers) {
  std::filesystem::path path =
      first_file_name(observers, simulation.time())
          .value_or(std::filesystem::path(simulation.mesh().part.file).filename());
  path.replace_filename(
      fmt::format("{}-checkpoint-{}.pyfrs", path.stem().string(), simulation.steps()));

  FileContents contents = restart_contents(simulation);
  for (const auto& observer : observers) observer.value->keep(simulation, contents.extras);
  const Region region = whole_region(simulation.mesh());
  const PreparedFile file(simulation, region, std::move(contents),
                          run_statistics(simulation, measure_performance(simulation), {}));
  const Communicator& world = simulation.job().world();
  world.together([&] { file.write(world, path); });
  return path.lexically_normal();
}

}  // namespace squall
