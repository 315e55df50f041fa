#include "integrators/steady_judge.hpp"

namespace squall {

SteadyJudge::SteadyJudge(const ControllerContext& context)
    : context_(context),
      cfl_(context.settings.time.cfl),
      meter_(context.make_change_meter()),
      sizes_(context.job, 1, context.discretisation.part().size()),
      find_sizes_(context.job.device(), context.discretisation.dimensions()) {
  context.flow().reserve_rhs();
  if (conserves_mass(context.settings.physics, context.conditions)) mass_keeper_.emplace(context);
}

void SteadyJudge::begin(IntegratorState& integrator) const {
  const bool is_new_problem = integrator.max_residual == 0;
  if (is_new_problem) integrator.first_step = integrator.step_count;
  if (mass_keeper_ && integrator.mass == 0) integrator.mass = mass_keeper_->mass();
  integrator.steadiness = judge_residual(integrator, is_new_problem);
  for (const ForceGauge& gauge : context_.gauges) integrator.forces.push_back(gauge());
}

void SteadyJudge::check(IntegratorState& integrator, bool is_regular) const {
  if (mass_keeper_ && is_regular) mass_keeper_->restore(integrator.mass, integrator.time);
  integrator.steadiness = judge_residual(integrator, is_regular);
  for (std::size_t i = 0; i < integrator.forces.size(); ++i)
    integrator.forces[i] = context_.gauges[i]();
  if (is_regular && have_forces_settled(integrator))
    integrator.steadiness = Steadiness::forces_settled;
}

Steadiness SteadyJudge::judge_residual(IntegratorState& integrator, bool is_regular) const {
  const SolutionViews rhs = context_.flow().rhs({nullptr, integrator.time});
  const double residual = meter_.root_mean_square(rhs);
  if (!std::isfinite(residual)) throw Breakdown("its residual is not finite");
  const double peak = std::max(integrator.max_residual, residual);
  if (is_regular && (peak > integrator.max_residual || integrator.size_at_peak == 0)) {
    integrator.max_residual = peak;
    integrator.size_at_peak = solution_size();
  }
  const double drop = residual > 0 ? peak / residual : std::numeric_limits<double>::infinity();
  integrator.residual = residual;
  integrator.residual_drop = drop;

  if (!cfl_.residual_drop) return Steadiness::unsteady;
  if (is_at_round_off(rhs))
    return may_be_waiting(integrator) ? Steadiness::unsteady : Steadiness::at_round_off;
  if (drop < *cfl_.residual_drop) return Steadiness::unsteady;
  // The residual is relative to the solution, so it also falls if the solution grows without end.
  const double growth = integrator.size_at_peak > 0 ? solution_size() / integrator.size_at_peak : 1;
  return drop >= growth * *cfl_.residual_drop ? Steadiness::has_dropped : Steadiness::unsteady;
}

// Returns the geometric mean of rho E over the elements.
double SteadyJudge::solution_size() const {
  const MeshPart& part = context_.discretisation.part();
  double* terms = sizes_.terms();
  for (const Shape shape : context_.discretisation.shapes()) {
    find_sizes_({context_.flow().solution()[shape], terms}, part.blocks[shape].size());
    terms += part.blocks[shape].size();
  }
  return std::exp(sizes_.collect().sum() / sum_over(part.mesh_counts()));
}

// A flow that has not moved yet may be waiting for a boundary or a source to start it.
bool SteadyJudge::may_be_waiting(const IntegratorState& integrator) const {
  constexpr double clear_drop = 10;
  return context_.solution.spatial->reads_time() &&
         !(integrator.max_residual > clear_drop * integrator.residual);
}

// Says whether a step at cfl = 1 would change the values by no more than round-off does.
// Round-off stalls a residual at up to three units, which is all that single precision can spare.
// In double, a wider margin also covers the round-off in the metrics of small elements.
bool SteadyJudge::is_at_round_off(const SolutionViews& rhs) const {
  const double noise = std::max(4 * context_.settings.round_off(), 1e-13);
  return meter_.root_mean_square(rhs, context_.stepper.local_dt()) / cfl_.number <= noise;
}

// A slow drift hides between two checks, so the forces must hold still for a fifth of the run. They
// also do so before a change at the far field has reached the body, but the residual has not fallen
// then.
bool SteadyJudge::have_forces_settled(IntegratorState& integrator) const {
  if (!cfl_.force_tolerance) return false;
  std::vector<double> values;
  for (const ForceCoefficients& force : integrator.forces) {
    for (const Named<double>& coefficient : force.value) values.push_back(coefficient.value);
  }
  const auto is_near = [&](double a, double b) { return std::abs(a - b) <= *cfl_.force_tolerance; };
  Settling& settling = integrator.settling;
  if (!std::ranges::equal(values, settling.values, is_near))
    settling = {values, integrator.step_count};
  constexpr double min_drop = 100;
  const Index still = integrator.step_count - settling.first_step;
  return integrator.residual_drop >= min_drop && !may_be_waiting(integrator) &&
         still >= 2 * Index{cfl_.residual_interval} &&
         5 * still >= integrator.step_count - integrator.first_step;
}

}  // namespace squall
