#include "newton/preconditioner.hpp"

#include <Eigen/Core>

namespace squall {
namespace {

// Takes the blocks whose first rows are in the range.
void add_whole_blocks(const void* arguments, Index first, Index last) {
  const auto& [n, blocks, x, y] = *static_cast<const AddBlockProducts*>(arguments);
  for (Index row = (first + n - 1) / n * n; row < last; row += n) {
    Eigen::VectorXf::Map(y + row, n).noalias() +=
        Eigen::MatrixXf::Map(blocks + row * n, n, n) * Eigen::VectorXf::Map(x + row, n);
  }
}

// Three sweeps need under half the iterations of one. On a large mesh, a GPU takes many more in the
// time of one coarse solve on the host.
int sweeps_for(const Device& device, const MeshPart& part) {
  return device.is_gpu() ? std::clamp(sum_over(part.mesh_counts()) / 2000, 3, 16) : 3;
}

}  // namespace

Preconditioner::Preconditioner(const Job& job, const Discretisation& discretisation,
                               const Unknowns& unknowns, const CoarseSpace& coarse,
                               const VectorSpace& space, Jacobian& jacobian)
    : job_(job),
      unknowns_(unknowns),
      coarse_(coarse),
      space_(space),
      jacobian_(jacobian),
      sweeps_(sweeps_for(job.device(), discretisation.part())),
      probe_(space.allocate()),
      response_(space.allocate()),
      add_products_(job.device(), add_whole_blocks) {
  Device& device = job.device();
  if (job.world().is_root()) matrix_.emplace(unknowns.graph, unknowns.reach, coarse.first_modes());
  if (!device.is_gpu()) device.count_request(host_bytes());
  Index scratch_bytes = 0;
  for (const Shape shape : discretisation.shapes()) {
    const Batch& batch = unknowns.all[shape];
    entries_[shape] = Buffer<float>(device, batch.size() * batch.width());
    inverses_[shape] = {batch.width(), batch.count, entries_[shape].data()};
    scratch_bytes = std::max(scratch_bytes, inverses_[shape].scratch_bytes());
  }
  if (device.is_gpu()) scratch_ = Buffer<std::byte>(device, scratch_bytes);
}

void Preconditioner::update() {
  jacobian_.find_diagonal(inverses_);
  for (const Blocks& blocks : inverses_.values) {
    if (blocks.count > 0) job_.device().invert(blocks, scratch_.data());
  }
  // The other ranks take their part in each of the root's products.
  const int probes = job_.world().sum(matrix_ ? matrix_->probe_count() : 0);
  if (matrix_)
    return matrix_->factorise([this](const Amplitudes& x) { return multiply_coarse(x); });
  for (int probe = 0; probe < probes; ++probe) multiply_coarse({});
}

// A x is the defect of -x, with b = 0.
Amplitudes Preconditioner::multiply_coarse(const Amplitudes& x) {
  coarse_.prolong(x, probe_.data());
  space_.add(probe_.data(), -1);
  space_.add(response_.data(), 0);
  jacobian_.displace(unknowns_.colours, probe_.data(), BlockProbe::step);
  jacobian_.find_defect(unknowns_.colours, response_.data(), probe_.data(), BlockProbe::step,
                        response_.data());
  return coarse_.restrict(response_.data());
}

void Preconditioner::apply(const float* b, float* x, float* defect) {
  const Amplitudes coarse_b = coarse_.restrict(b);
  coarse_.prolong(matrix_ ? matrix_->solve(coarse_b) : coarse_b, x);
  jacobian_.displace(unknowns_.colours, x, Jacobian::unit_step);
  for (int sweep = 0; sweep < sweeps_; ++sweep) {
    for (const Batches& colour : unknowns_.colours) relax(colour, b, x, defect);
  }
  jacobian_.find_defect(unknowns_.colours, b, x, Jacobian::unit_step, defect);
}

// Solves for each element of a colour, while its neighbours are held.
void Preconditioner::relax(const Batches& colour, const float* b, float* x, float* defect) {
  jacobian_.find_defect({&colour, 1}, b, x, Jacobian::unit_step, defect);
  for (const Shape shape : all_shapes) {
    const Batch& batch = colour[shape];
    if (batch.count == 0) continue;
    float* const first =
        inverses_[shape].block(batch.first_element - unknowns_.all[shape].first_element);
    add_products_({batch.width(), first, defect + batch.first_value, x + batch.first_value},
                  batch.size());
  }
  jacobian_.displace({&colour, 1}, x, Jacobian::unit_step);
}

}  // namespace squall
