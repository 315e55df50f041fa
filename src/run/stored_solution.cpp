#include "run/stored_solution.hpp"

#include "base/parallel_for.hpp"
#include "discretisation/stored_points.hpp"
#include "io/mesh_input.hpp"
#include "parallel/distribute.hpp"
#include "run/mesh_transfer.hpp"
#include "settings/boundary_settings.hpp"

namespace squall {

StoredSolution::StoredSolution(const std::filesystem::path& path, Config& config, bool force)
    : name_(path.string()), file_(path), config_(config), force_(force) {
  const std::vector<std::string>& names = file_.fields();
  for (const std::string& name : conserved_names(file_.dimensions()))
    fields_.push_back(std::find(names.begin(), names.end(), name) - names.begin());
}

std::optional<Matrix> StoredSolution::interpolation(const ReferenceElement& to) const {
  const std::vector<Point> points = stored_points(file_, config_, to.shape);
  if (are_same(points, to.solution_points)) return std::nullopt;
  return NodalBasis(to.shape, file_.block(to.shape).order, points).values(to.solution_points);
}

void StoredSolution::fill(HostSolution& solution, const Discretisation& discretisation) const {
  const MeshPart& part = discretisation.part();
  require_whole(part);
  const ElementLists rows = part.mesh_indices();
  for (const Shape shape : discretisation.shapes()) {
    const std::optional<Matrix> matrix = interpolation(discretisation.reference(shape));
    const std::vector<double> stored = file_.values(shape, rows[shape]);
    const int points = discretisation.reference(shape).point_count();
    parallel_for(std::ssize(rows[shape]) * std::ssize(fields_), 1024, [&](Index first, Index last) {
      for (Index i = first; i < last; ++i) {
        const Index element = i / std::ssize(fields_);
        const double* values =
            values_of(stored, shape, element, static_cast<int>(i % std::ssize(fields_)));
        for (int point = 0; point < points; ++point) {
          solution.set(shape, i * points + point,
                       matrix ? matrix->row_times(point, values) : values[point]);
          require_finite(solution.value(shape, i * points + point),
                         part.blocks[shape].elements[element]);
        }
      }
    });
  }
}

Index StoredSolution::fill_from(const std::filesystem::path& mesh, HostSolution& solution,
                                const Discretisation& discretisation) const {
  const MeshOptions options{.conditions = boundaries_with_conditions(config_),
                            .checks_periodic_names = false};
  const MeshPart old = undivided(read_mesh(mesh, options)).part;
  require_whole(old);
  if (old.dimensions() != discretisation.dimensions())
    throw bad_input("{} is {}D, and {} is not; --from-mesh keeps the dimension", old.file,
                    old.dimensions(), discretisation.part().file);
  PerShape<StoredBlock> stored;
  for (const Shape shape : all_shapes) {
    if (old.blocks[shape].size() == 0) continue;
    stored[shape] = {file_.block(shape).order, stored_points(file_, config_, shape),
                     [&, shape](std::span<const int> elements) {
                       return read_states(shape, old.blocks[shape], elements);
                     }};
  }
  return transfer_solution(old, stored, discretisation, solution);
}

void StoredSolution::require_whole(const MeshPart& mesh) const {
  file_.require_mesh({mesh.file, mesh.uuid, mesh.mesh_counts()}, force_,
                     ". To interpolate it, name its own mesh with --from-mesh");
  for (const Shape shape : all_shapes) {
    if (file_.block(shape).elements == mesh.mesh_counts()[shape]) continue;
    throw bad_input("{} holds only a region of the mesh, so a run cannot restart from it", name_);
  }
}

void StoredSolution::require_finite(double value, const Element& element) const {
  if (std::isfinite(value)) return;
  throw bad_input("{}: element {} is not finite; restart from an earlier file", name_, element.tag);
}

const double* StoredSolution::values_of(const std::vector<double>& rows, Shape shape, Index row,
                                        int variable) const {
  return &rows[(row * std::ssize(file_.fields()) + fields_[variable]) *
               point_count(shape, file_.block(shape).order)];
}

std::vector<HostState> StoredSolution::read_states(Shape shape, const PartBlock& block,
                                                   std::span<const int> elements) const {
  const int points = point_count(shape, file_.block(shape).order);
  const std::vector<double> stored = file_.values(shape, elements);
  std::vector<HostState> states(elements.size() * points);
  for (Index i = 0; i < std::ssize(states); ++i) {
    states[i] = host_state(file_.dimensions(), [&](int variable) {
      const double value = values_of(stored, shape, i / points, variable)[i % points];
      require_finite(value, block.elements[elements[i / points]]);
      return value;
    });
  }
  return states;
}

}  // namespace squall
