#include "post/corrected_gradient.hpp"

#include <omp.h>

#include "base/log.hpp"
#include "discretisation/host_solution.hpp"
#include "parallel/threads.hpp"
#include "partition/rim.hpp"
#include "rhs/device_solution.hpp"

namespace squall {
namespace {

void fill(HostSolution& solution, const Discretisation& discretisation, const StoredFlow& flow) {
  const Gas<double> gas{flow.gamma().value()};
  const ElementLists elements = discretisation.part().mesh_indices();
  const PerShape<std::vector<int>> rows = flow.rows();
  for (const Shape shape : discretisation.shapes()) {
    const std::vector<Point>& points = flow.block(shape).points;
    if (!are_same(points, discretisation.reference(shape).solution_points))
      throw bad_input("{} has other solution points than its settings name", flow.file());
    FlowSampler sampler(flow, shape, points, false);
    for (Index i = 0; i < std::ssize(elements[shape]); ++i) {
      sampler.enter(rows[shape][elements[shape][i]]);
      for (int point = 0; point < std::ssize(points); ++point)
        solution.set_state(
            shape, i, point,
            gas.conserved(host_primitive(sampler.values(point).data(), flow.dimensions())));
    }
  }
}

// The gradient passes through `room`.
PerShape<StoredFlow::Gradients> on_host(const GradientViews& gradient,
                                        const Discretisation& discretisation, HostSolution& room) {
  const ElementLists elements = discretisation.part().mesh_indices();
  auto found = per_shape([&](Shape shape) { return StoredFlow::Gradients{elements[shape], {}}; });
  const int dimensions = discretisation.dimensions();
  for (int axis = 0; axis < dimensions; ++axis) {
    room.read(gradient[axis]);
    for (const Shape shape : discretisation.shapes()) {
      const Index points = point_count(shape, discretisation.order());
      const Index count = std::ssize(elements[shape]) * discretisation.element_values(shape);
      std::vector<double>& values = found[shape].values;
      values.resize(dimensions * count);
      for (Index i = 0; i < count; ++i)
        values[(dimensions * (i / points) + axis) * points + i % points] = room.value(shape, i);
    }
  }
  return found;
}

// The solver is set up on this process's cores, but takes no step. An element's gradient depends
// only on its neighbours, so the rim of the mesh is enough, and the cut may have any condition.
PerShape<StoredFlow::Gradients> corrected_gradient(const StoredFlow& flow) {
  Config config = flow.fields().config();
  const std::string cut = "rim\n";  // No file can have this name.
  config.section(boundary_prefix + cut).set("type", "sup-out-fn");
  const MeshPart part = rim_of(flow.mesh(), cut);
  Settings settings = read_settings(config, flow.time());
  complete_settings(config, flow.dimensions(), settings);
  settings.physics.entropy_filter.reset();  // The solution must stay as it was stored.
  const Discretisation discretisation(
      part,
      read_element_settings(config, settings.order, settings.anti_aliasing, part.mesh_counts()));

  const MpiSession mpi(/*is_alone=*/true);
  const Communicator alone = Communicator::self();
  const int threads = omp_get_max_threads();
  const Job job(alone, {Backend::cpu, {}}, {});
  prefer_threads(threads);  // The other cores may be those of a case's other ranks.
  DeviceSolution on_device(make_spatial_operator(
      job, discretisation, settings.physics, read_boundary_conditions(config, part, settings),
      settings.time.start,
      {settings.precision,
       fused_formats(job.device(), discretisation, settings.physics, settings.precision)}));
  const FlowView view(on_device);
  view.reserve_gradient();
  HostSolution solution(job.device(), discretisation, settings.precision);
  fill(solution, discretisation, flow);
  solution.write(on_device.field.values.writable());
  resume(on_device.spatial->mass_flow_bcs(), flow.mass_flows(), flow.time(), view.solution());
  on_device.spatial->publish(on_device.field, {nullptr, flow.time()}, FilterPass::skip);
  return on_host(view.gradient(), discretisation, solution);
}

}  // namespace

bool lacks_gradients(const StoredFlow& flow) {
  const std::optional<double> gamma = flow.gamma();
  return gamma && !flow.has_gradients() && read_viscosity(flow.fields().config(), *gamma);
}

void supply_gradients(StoredFlow& flow) {
  if (!lacks_gradients(flow) || flow.mesh().boundaries.empty()) return;
  const auto go_without = [](std::string_view reason) {
    log::warning(fmt::format(
        "there is no tau or cf, which need a solution with write-gradients = true: {}", reason));
  };
  if (!flow.is_whole())
    return go_without(fmt::format("{} holds only a region of the mesh", flow.file()));
  try {
    flow.set_gradients(corrected_gradient(flow));
  } catch (const Error& error) {
    if (error.code() != ExitCode::bad_input) throw;
    go_without(error.what());  // PyFR's file may have a setting that Squall lacks.
  }
}

}  // namespace squall
