#include "post/corrected_gradient.hpp"

#include "base/log.hpp"
#include "parallel/distribute.hpp"
#include "rhs/device_solution.hpp"
#include "run/restart.hpp"

namespace squall {

namespace {

// The solver loads the file as for a restart, on this process's cores, but takes no step.
PerShape<std::vector<double>> corrected_gradient(const Mesh& mesh,
                                                 const std::filesystem::path& solution,
                                                 bool force) {
  const Restart restart(solution, force);
  Config config = PyfrsReader(solution).config();
  Settings settings = read_settings(config, restart.time());
  complete_settings(config, mesh.dimensions(), settings);
  settings.physics.entropy_filter.reset();  // The solution must stay as it was stored.
  const MeshPart part = undivided(mesh).part;
  const Discretisation discretisation(
      part,
      read_element_settings(config, settings.order, settings.anti_aliasing, part.mesh_counts()));
  if (restart.is_interpolated(discretisation))
    throw bad_input("{} has other solution points than its settings name", solution.string());

  const MpiSession mpi(/*is_alone=*/true);
  const Communicator alone = Communicator::self();
  const Job job(alone, {Backend::cpu, {}}, {});
  DeviceSolution on_device(make_spatial_operator(
      job, discretisation, settings.physics, read_boundary_conditions(config, part, settings),
      settings.time.start,
      {settings.precision,
       fused_formats(job.device(), discretisation, settings.physics, settings.precision)}));
  const FlowView flow(on_device);
  flow.reserve_gradient();
  HostSolution field(job.device(), discretisation, settings.precision);
  restart.fill(field, discretisation);
  field.write(on_device.field.values.writable());
  resume(on_device.spatial->mass_flow_bcs(),
         restart.state(config, settings, discretisation, flow.mass_flow_bcs()).boundaries,
         restart.time(), flow.solution());
  on_device.spatial->publish(on_device.field, {nullptr, restart.time()}, FilterPass::skip);

  return gradient_on_host(flow, discretisation, field);
}

}  // namespace

PerShape<std::vector<double>> gradient_on_host(const FlowView& flow,
                                               const Discretisation& discretisation,
                                               HostSolution& room) {
  const GradientViews gradient = flow.gradient();
  PerShape<std::vector<double>> values;
  const int dimensions = discretisation.dimensions();
  for (int axis = 0; axis < dimensions; ++axis) {
    room.read(gradient[axis]);
    for (const Shape shape : discretisation.shapes()) {
      const Index points = point_count(shape, discretisation.order());
      const Index count =
          discretisation.part().blocks[shape].size() * points * discretisation.variables();
      values[shape].resize(dimensions * count);
      for (Index i = 0; i < count; ++i)
        values[shape][(dimensions * (i / points) + axis) * points + i % points] =
            room.value(shape, i);
    }
  }
  return values;
}

bool lacks_gradients(const StoredFlow& flow) {
  const std::optional<double> gamma = flow.gamma();
  return gamma && !flow.has_gradients() && read_viscosity(flow.fields().config(), *gamma);
}

void supply_gradients(StoredFlow& flow, const std::filesystem::path& solution, bool force) {
  if (!lacks_gradients(flow)) return;
  const auto go_without = [](std::string_view reason) {
    log::warning(fmt::format(
        "there are no columns tau and cf, which need a solution with write-gradients = true: {}",
        reason));
  };
  if (!flow.is_whole())
    return go_without(fmt::format("{} holds only a region of the mesh", flow.file()));
  try {
    flow.set_gradients(corrected_gradient(flow.mesh(), solution, force));
  } catch (const Error& error) {
    if (error.code() != ExitCode::bad_input) throw;
    go_without(error.what());  // PyFR's file may have a setting that Squall lacks.
  }
}

}  // namespace squall
