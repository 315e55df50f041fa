#include "squall/case.hpp"

#include "api/case_parts.hpp"
#include "api/whole_solution.hpp"
#include "io/mesh_input.hpp"
#include "run/statistics.hpp"

namespace squall {

Case::Case(const CaseFiles& files, Backend backend)
    : parts_(std::make_unique<Parts>(files, backend, std::nullopt)) {}
Case::Case(const CaseFiles& files, Backend backend, int communicator)
    : parts_(std::make_unique<Parts>(files, backend, communicator)) {}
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

int Case::dimensions() const {
  return parts_->simulation->settings().dimensions;
}

void Case::advance_to(double time) {
  advance_to(time, [] { return false; });
}

bool Case::advance_to(double time, const std::function<bool()>& wants_to_stop) {
  if (std::isnan(time)) throw bad_input("the time to advance to is not a number");
  bool has_arrived = false;
  parts_->in_own_folder([&] {
    has_arrived = parts_->loop->advance_to(time, wants_to_stop);
    parts_->finish();
  });
  parts_->simulation->require_converged();
  return has_arrived;
}

void Case::set_constant(const std::string& name, double value) {
  Simulation& simulation = *parts_->simulation;
  if (!simulation.set_constant(name, value)) return;
  if (simulation.settings().time.is_steady()) parts_->resume_changed(*simulation.host_solution());
  parts_->instruments->forget(name);
}

Columns Case::forces(const std::string& boundary, const ForceOptions& options) {
  parts_->simulation->require_finite();
  return parts_->instruments->forces(boundary, options);
}

std::vector<double> Case::sample(const std::vector<Position>& points,
                                 const std::vector<std::string>& fields) {
  parts_->simulation->require_finite();
  std::optional<std::vector<double>> values = parts_->instruments->sample(points, fields);
  return values ? std::move(*values) : flow().sample(points, fields);
}

Flow Case::flow() {
  std::shared_ptr<WholeMesh>& whole = parts_->whole_mesh;
  parts_->world.collective_try([&] {
    if (whole) return;
    Mesh mesh = read_mesh(parts_->mesh.path, parts_->mesh.options);
    if (mesh.uuid != parts_->simulation->mesh().part.uuid)
      throw bad_input("{} has changed since the case was loaded; put it back", mesh.file);
    whole = std::make_shared<WholeMesh>(WholeMesh{std::move(mesh)});
  });
  return Flow(std::make_shared<Flow::Parts>(
      Flow::Parts{whole, gather_flow(*parts_->simulation, whole->mesh)}));
}

void Case::set_solution(const std::vector<double>& primitives) {
  Simulation& simulation = *parts_->simulation;
  simulation.require_finite();
  HostSolution solution = parts_->make_solution();
  parts_->world.collective_try([&] { fill_from_whole(solution, simulation, primitives); });
  parts_->resume_changed(solution);
}

Case::State Case::save() {
  Simulation& simulation = *parts_->simulation;
  const std::shared_ptr<const HostSolution> solution = simulation.host_solution();
  State::Parts saved{parts_->identity,
                     per_shape([&](Shape shape) { return solution->values(shape); }),
                     simulation.state(), simulation.tuning()};
  saved.run.integrator.listeners.clear();
  State state;
  state.parts_ = std::make_shared<State::Parts>(std::move(saved));
  return state;
}

void Case::reset(const State& state) {
  if (!state.parts_ || state.parts_->owner.lock() != parts_->identity)
    throw bad_input("the state was not saved by this case; set_solution can take another's flow");
  const State::Parts& saved = *state.parts_;
  HostSolution solution = parts_->make_solution();
  for (const Shape shape : all_shapes) {
    for (Index i = 0; i < std::ssize(saved.values[shape]); ++i)
      solution.set(shape, i, saved.values[shape][i]);
  }
  const Simulation& simulation = *parts_->simulation;
  const auto count_undone = [&](int sign) {
    parts_->undone.steps += sign * simulation.steps_taken();
    parts_->undone.rejected_steps += sign * simulation.steps_rejected();
    parts_->undone.evaluations += sign * simulation.evaluations();
  };
  count_undone(1);
  parts_->resume(solution, saved.run, saved.tuning, false);
  count_undone(-1);
  parts_->instruments->forget({});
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
  const Statistics& undone = parts_->undone;
  const Index evaluations = performance.evaluations + undone.evaluations;
  return {.steps = simulation.steps_taken() + undone.steps,
          .rejected_steps = simulation.steps_rejected() + undone.rejected_steps,
          .evaluations = evaluations,
          .degrees_of_freedom = simulation.discretisation().degrees_of_freedom(),
          .ranks = parts_->world.size(),
          .gpus = static_cast<int>(distinct_gpus(parts_->job->placements()).size()),
          .stepping_seconds = performance.stepping,
          .gdof_per_second = gdof_per_second(simulation, evaluations, performance.stepping)};
}

}  // namespace squall
