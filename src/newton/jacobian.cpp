#include "newton/jacobian.hpp"

namespace squall {

Jacobian::Jacobian(const Job& job, const Unknowns& unknowns, DeviceSolution& solution, double gamma)
    : device_(job.device()),
      unknowns_(unknowns),
      solution_(solution),
      gas_{gamma},
      values_(device_, unknowns.size()),
      rhs_(device_, unknowns.size()),
      sizes_(device_, unknowns.size()),
      weights_(device_, unknowns.size()),
      maximum_(job, 1, std::ssize(unknowns.mesh_numbers)) {
  solution.workspace.reserve(1);
  std::vector<int> offsets;
  std::vector<int> storage_indices;
  for (const Shape shape : all_shapes) {
    const ShapeStorage& storage = solution.spatial->layout()[shape];
    const SolutionView on_host{nullptr,
                               false,
                               plane_variables,
                               unknowns.all[shape].points,
                               storage.element_offsets.data(),
                               storage.point_offsets.data(),
                               storage.block_length};
    for (const int element : unknowns.elements[shape])
      storage_indices.push_back(storage.storage_indices[element]);
    for (Index i = 0; i < unknowns.all[shape].size(); ++i)
      offsets.push_back(static_cast<int>(on_host.offset(i, unknowns.elements[shape].data())));
  }
  offsets_ = {device_, offsets};
  storage_indices_ = {device_, storage_indices};
  for (const PerShape<std::vector<int>>& group : unknowns.probe_groups) {
    groups_.push_back(per_shape([&](Shape shape) {
      return Group{static_cast<int>(group[shape].size()), {device_, group[shape]}};
    }));
  }
}

Linearisation Jacobian::view(Shape shape) const {
  return {offsets_.data(),
          values_.data(),
          rhs_.data(),
          sizes_.data(),
          weights_.data(),
          solution_.field.values.data<double>(shape),
          solution_.workspace[0].data<double>(shape),
          shift_};
}

// Nothing depends on the time, or the case would have been refused.
void Jacobian::evaluate() {
  solution_.spatial->rhs(0, solution_.field, solution_.workspace[0]);
  ++evaluations_;
}

void Jacobian::linearise(const ElementScalars& local_dt, double dt_factor, float* b) {
  evaluate();
  for (const Shape shape : all_shapes) {
    linearise_({unknowns_.all[shape], view(shape), storage_indices_.data(),
                local_dt.data<double>(shape), dt_factor, b},
               unknowns_.all[shape].count);
  }
}

void Jacobian::displace(Colours colours, const float* x, double step) const {
  for (const Batches& colour : colours) {
    for (const Shape shape : all_shapes)
      displace_({colour[shape].first_value, view(shape), x, step}, colour[shape].size());
  }
}

void Jacobian::find_defect(Colours colours, const float* b, const float* x, double step,
                           float* defect) {
  evaluate();
  for (const Batches& colour : colours) {
    for (const Shape shape : all_shapes) {
      find_defect_({colour[shape].first_value, view(shape), b, x, 1 / step, defect},
                   colour[shape].size());
    }
  }
}

void Jacobian::find_diagonal(const PerShape<Blocks>& blocks) {
  int columns = 0;
  for (const Blocks& some : blocks.values) columns = std::max(columns, some.size);
  for (const PerShape<Group>& group : groups_) {
    for (int column = 0; column < columns; ++column) {
      const auto probe = [&](Shape shape) {
        return BlockProbe{unknowns_.all[shape], group[shape].elements.data(), column, view(shape)};
      };
      const auto count = [&](Shape shape) -> Index {
        return column < blocks[shape].size ? group[shape].count : 0;
      };
      for (const Shape shape : all_shapes) start_probe_({probe(shape)}, count(shape));
      evaluate();
      for (const Shape shape : all_shapes)
        read_probe_({probe(shape), blocks[shape].entries}, plane_variables * count(shape));
    }
  }
}

double Jacobian::limit_change(float* x, double limit) const {
  for (const Shape shape : all_shapes) {
    limit_change_({unknowns_.all[shape], view(shape), gas_, limit, x, maximum_.terms()},
                  unknowns_.all[shape].count);
  }
  return maximum_.collect().max_abs;
}

bool Jacobian::is_physical() const {
  for (const Shape shape : all_shapes) {
    flag_non_physical_({unknowns_.all[shape], view(shape), maximum_.terms()},
                       unknowns_.all[shape].count);
  }
  return maximum_.collect().max_abs == 0;
}

}  // namespace squall
