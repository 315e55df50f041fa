#include "squall/case.hpp"

#include "api/command.hpp"
#include "api/load_case.hpp"
#include "base/log.hpp"
#include "plugins/plugins.hpp"
#include "run/statistics.hpp"
#include "run/time_loop.hpp"
#include "settings/unused_settings.hpp"

namespace squall {
namespace {

// MPI can start only once in a process, so it stays until the process ends.
Communicator lasting_world() {
  static const MpiSession session;
  return Communicator::world();
}

}  // namespace

struct Case::Parts {
  Parts(const CaseFiles& files, Backend backend)
      : preparation(backend, [&] { return load_config(files); }),
        world(lasting_world()),
        outputs(output_rules(files)) {
    if (!world.is_root()) log::mute();
    job = preparation.make_job(world);
    simulation = load_case(*job, preparation.config(), files, since_launch);
    observers = make_plugins(preparation.config(), *simulation, outputs);
    report_unused_settings(preparation.config(), world);
    simulation->start();
    loop = std::make_unique<TimeLoop>(*simulation, observers, outputs);
    finish();
  }

  // A case that has ended releases its files, so that another may write them.
  void finish() {
    loop->finish();
    if (simulation->at_end()) outputs.close();
  }

  Stopwatch since_launch;
  Preparation preparation;
  Communicator world;
  Outputs outputs;
  std::unique_ptr<Job> job;
  std::unique_ptr<Simulation> simulation;
  Observers observers;
  std::unique_ptr<TimeLoop> loop;
};

Case::Case(const CaseFiles& files, Backend backend)
    : parts_(std::make_unique<Parts>(files, backend)) {}
Case::Case(Case&& other) noexcept = default;
Case& Case::operator=(Case&& other) noexcept = default;
Case::~Case() = default;

double Case::time() const {
  return parts_->simulation->time();
}

bool Case::at_end() const {
  return parts_->simulation->at_end();
}

int Case::rank() const {
  return parts_->world.rank();
}

void Case::advance_to(double time) {
  parts_->loop->advance_to(time, [] { return false; });
  parts_->finish();
  parts_->simulation->require_converged();
}

std::vector<SolutionPoint> Case::solution() {
  Simulation& simulation = *parts_->simulation;
  const Discretisation& discretisation = simulation.discretisation();
  const Gas<double> gas{simulation.settings().physics.gamma};
  const std::shared_ptr<const HostSolution> host_solution = simulation.host_solution();
  std::vector<SolutionPoint> points;
  for (const Shape shape : discretisation.shapes()) {
    const PartBlock& block = discretisation.part().blocks[shape];
    for (int element = 0; element < block.size(); ++element) {
      for (int point = 0; point < point_count(shape, discretisation.order()); ++point) {
        const auto [x, y, z] =
            discretisation.geometry(shape).position(block.nodes_of(element), point);
        const auto [density, velocity, pressure] =
            gas.primitive(host_solution->state(shape, element, point));
        points.push_back({block.elements[element].tag, x, y, density, velocity.x, velocity.y,
                          pressure, z, velocity.z});
      }
    }
  }
  return points;
}

Statistics Case::statistics() const {
  const Simulation& simulation = *parts_->simulation;
  const Performance performance = measure_performance(simulation);
  return {.steps = simulation.steps_taken(),
          .rejected_steps = simulation.steps_rejected(),
          .evaluations = performance.evaluations,
          .degrees_of_freedom = simulation.discretisation().degrees_of_freedom(),
          .ranks = parts_->world.size(),
          .gpus = static_cast<int>(distinct_gpus(parts_->job->placements()).size()),
          .stepping_seconds = performance.stepping,
          .gdof_per_second =
              gdof_per_second(simulation, performance.evaluations, performance.stepping)};
}

}  // namespace squall
