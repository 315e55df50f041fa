#include "post/corrected_gradient.hpp"

#include "integrators/stepper.hpp"
#include "parallel/distribute.hpp"
#include "run/restart.hpp"

namespace squall {

// The solver takes the file up as for a restart, on this process's cores, but takes no step.
PerShape<std::vector<double>> corrected_gradient(const Mesh& mesh,
                                                 const std::filesystem::path& solution,
                                                 bool force) {
  const Restart restart(solution, force);
  Config config = PyfrsReader(solution).config();
  Settings settings = read_settings(config, restart.time());
  settings.entropy_filter.reset();  // the solution stays as it was stored
  const MeshPart part = undivided(mesh).part;
  const Discretisation discretisation(part, config, settings);
  if (restart.is_interpolated(discretisation))
    throw bad_input("{} has other solution points than its settings name", solution.string());

  const MpiSession mpi(/*is_alone=*/true);
  const Communicator alone = Communicator::self();
  const Job job(alone, {Backend::cpu, {}}, {});
  const std::unique_ptr<Stepper> stepper = make_stepper(
      job, discretisation, settings, read_boundary_conditions(config, part, settings),
      discretisation.suits_fused_kernels() ? fused_formats(job.device(), discretisation, settings)
                                           : std::nullopt);
  stepper->reserve_gradient();
  HostSolution field(job.device(), discretisation, settings.precision);
  restart.fill(field, discretisation);
  field.write(stepper->solution());
  stepper->start(restart.state(config, settings, discretisation, stepper->mass_flow_bcs()));

  const Gradient<SolutionViews> gradient = stepper->gradient();
  PerShape<std::vector<double>> values;
  for (const int axis : {0, 1}) {
    field.read(axis == 0 ? gradient.x : gradient.y);
    for (const Shape shape : discretisation.shapes()) {
      const Index points = point_count(shape, settings.order);
      const Index count = part.blocks[shape].size() * points * variable_count;
      values[shape].resize(2 * count);
      for (Index i = 0; i < count; ++i)
        values[shape][(2 * (i / points) + axis) * points + i % points] = field.value(shape, i);
    }
  }
  return values;
}

}  // namespace squall
