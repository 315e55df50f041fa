#include "solver/matrix_path.hpp"

#include "base/parallel_for.hpp"
#include "kernels/matrix/pointwise.hpp"

namespace squall {
namespace {

template <class T>
struct Operator {
  Operator(Device& device, const Matrix& matrix)
      : rows(matrix.rows()),
        columns(matrix.columns()),
        values(device, std::vector<T>(matrix.values().begin(), matrix.values().end())) {}

  int rows;
  int columns;
  Buffer<T> values;
};

template <class T>
std::vector<T> metric_table(const Geometry& geometry, const PartBlock& block, int points) {
  const Index elements = block.size();
  std::vector<T> table(elements * points * metric_components);
  parallel_for(elements, 1024, [&](Index first, Index last) {
    std::vector<PointMetric> values;
    for (Index element = first; element < last; ++element) {
      geometry.metrics(block.nodes_of(static_cast<int>(element)), values);
      Index at = element;
      for (const PointMetric& point : values) {
        for (const double component : point.components()) {
          table[std::exchange(at, at + elements)] = static_cast<T>(component);
        }
      }
    }
  });
  return table;
}

// Flux anti-aliasing: the volume flux is taken at a rule's points, and projected.
template <class T>
struct OverIntegration {
  OverIntegration(Device& device, const Discretisation& discretisation, Shape shape,
                  const Rule& rule)
      : interpolate(device, discretisation.reference(shape).basis.values(rule.points)),
        metrics(device, metric_table<T>(discretisation.geometry_at(shape, rule.points),
                                        discretisation.part().blocks[shape], interpolate.rows)),
        solution(device, Index{discretisation.part().blocks[shape].size()} * variable_count *
                             interpolate.rows) {}

  Operator<T> interpolate;
  Buffer<T> metrics;
  Buffer<T> solution;
};

Matrix divergence_of_projection(const ReferenceElement& element, const std::optional<Rule>& rule) {
  if (!rule) return element.divergence;
  const Matrix projection = element.basis.projection(rule->points, rule->weights);
  const int rows = projection.rows();
  const int columns = projection.columns();
  return element.divergence * Matrix(2 * rows, 2 * columns, [&](int row, int column) {
           return row / rows == column / columns ? projection(row % rows, column % columns) : 0;
         });
}

// The elements of one shape, in the part's order.
template <class T>
struct Block {
  Block(Device& device, const Discretisation& discretisation, const BlockLayout& layout,
        Shape shape)
      : shape(shape),
        elements(discretisation.part().blocks[shape].size()),
        points(discretisation.reference(shape).point_count()),
        face_points(discretisation.face_points()),
        flux_points(discretisation.reference(shape).flux_point_count()),
        extrapolate(device, discretisation.reference(shape).extrapolate),
        lift(device, discretisation.reference(shape).lift),
        divergence(device, divergence_of_projection(discretisation.reference(shape),
                                                    discretisation.flux_rule(shape))),
        metrics(device, metric_table<T>(discretisation.geometry(shape),
                                        discretisation.part().blocks[shape], points)),
        normals(device, normal_table(discretisation)),
        faces(device, face_table(discretisation, layout)),
        traces(device, elements * variable_count * flux_points),
        flux(device, elements * variable_count * divergence.columns),
        residual(device, elements * variable_count * points) {
    if (const std::optional<Rule>& rule = discretisation.flux_rule(shape)) {
      over_integration.emplace(device, discretisation, shape, *rule);
    }
  }

  std::vector<Vec2<T>> normal_table(const Discretisation& discretisation) const {
    std::vector<Vec2<T>> table(elements * flux_points);
    parallel_for(std::ssize(table), 4096, [&](Index first, Index last) {
      for (Index i = first; i < last; ++i) {
        const auto point = static_cast<int>(i / elements);
        const ElementFace face{shape, static_cast<int>(i % elements), point / face_points};
        table[i] = vec2_cast<T>(discretisation.left_normal(face, point % face_points));
      }
    });
    return table;
  }

  std::vector<MatrixFace> face_table(const Discretisation& discretisation,
                                     const BlockLayout& layout) const {
    std::vector<MatrixFace> table;
    for (int face = 0; face < face_count(shape); ++face) {
      for (int element = 0; element < elements; ++element) {
        const FaceLink& link = discretisation.link({shape, element, face});
        const auto [read, write] = layout.slots[element][face];
        table.push_back({read, write, link.is_left, link.reverses(face)});
      }
    }
    return table;
  }

  Shape shape;
  Index elements;
  int points;
  int face_points;
  int flux_points;
  Operator<T> extrapolate;
  Operator<T> lift;
  Operator<T> divergence;
  Buffer<T> metrics;
  Buffer<Vec2<T>> normals;
  Buffer<MatrixFace> faces;
  Buffer<T> traces;  // of the last stage's output, until the common fluxes replace them
  Buffer<T> flux;
  Buffer<T> residual;
  std::optional<OverIntegration<T>> over_integration;
};

template <class T>
class MatrixPath final : public KernelPath<T> {
 public:
  using Arguments = typename KernelPath<T>::Arguments;

  MatrixPath(Device& device, const Discretisation& discretisation, const Layout& layout,
             bool has_filter)
      : device_(device), discretisation_(discretisation) {
    if (has_filter) filter_.emplace(device);
    for (const Shape shape : discretisation.shapes()) {
      if (discretisation.part().blocks[shape].size() == 0) continue;
      blocks_.emplace_back(device, discretisation, layout.blocks[shape], shape);
    }
  }

  RegisterFormat register_format(Shape shape) const override {
    const Index elements = discretisation_.part().blocks[shape].size();
    const int points = discretisation_.reference(shape).point_count();
    RegisterFormat format{{}, elements, {}, {}, elements, points};
    for (int element = 0; element < elements; ++element) {
      format.places.push_back(element);
      format.element_offsets.push_back(element);
    }
    for (int point = 0; point < points; ++point)
      format.point_offsets.push_back(point * variable_count * elements);
    return format;
  }

  void begin(const Arguments& arguments) override {
    for (const Block<T>& block : blocks_) {
      const StageArguments<T>& stage = arguments[block.shape];
      if (stage.registers.update == Update::none) continue;
      VolumeFlux<T> flux{stage.gas,
                         block.elements,
                         block.divergence.columns / 2,
                         stage.registers.input,
                         block.metrics.data(),
                         block.flux.data()};
      if (const auto& finer = block.over_integration) {
        multiply(block, finer->interpolate, flux.solution, finer->solution.data(), false);
        flux.solution = finer->solution.data();
        flux.metrics = finer->metrics.data();
      }
      volume_flux_(flux, block.elements * flux.points);
      multiply(block, block.divergence, block.flux.data(), block.residual.data(), false);
    }
  }

  Queue finish(const Arguments& arguments) override {
    for (const Block<T>& block : blocks_) {
      const StageArguments<T>& stage = arguments[block.shape];
      if (stage.registers.update != Update::none) {
        common_flux_({stage, block.elements, block.face_points, block.faces.data(),
                      block.normals.data(), block.traces.data()},
                     block.elements * block.flux_points);
        multiply(block, block.lift, block.traces.data(), block.residual.data(), true);
        update_({stage.registers, block.elements, block.residual.data(), block.metrics.data()},
                block.elements * block.points);
      }
      // The traces must end as those of the solution, which a slope leaves as it was.
      const T* solution =
          stage.registers.update == Update::slope ? stage.registers.input : stage.registers.output;
      multiply(block, block.extrapolate, solution, block.traces.data(), false);
      if (stage.filter.pass != FilterPass::skip) {
        (*filter_)(
            {stage, block.elements, mode_counts(face_count(block.shape), discretisation_.order()),
             block.traces.data()},
            block.elements);
        multiply(block, block.extrapolate, solution, block.traces.data(), false);
      }
      publish_({stage, block.elements, block.face_points, block.faces.data(), block.traces.data()},
               block.elements * block.flux_points);
    }
    return Queue::main;
  }

 private:
  void multiply(const Block<T>& block, const Operator<T>& matrix, const T* field, T* result,
                bool accumulate) const {
    device_.multiply({precision_of<T>, matrix.rows, matrix.columns, variable_count * block.elements,
                      matrix.values.data(), field, result, accumulate});
  }

  Device& device_;
  const Discretisation& discretisation_;
  std::vector<Block<T>> blocks_;
  Pointwise<VolumeFlux<T>> volume_flux_{device_};
  Pointwise<CommonFlux<T>> common_flux_{device_};
  Pointwise<UpdateSolution<T>> update_{device_};
  std::optional<Pointwise<FilterElements<T>>> filter_;
  Pointwise<PublishTraces<T>> publish_{device_};
};

}  // namespace

template <class T>
std::unique_ptr<KernelPath<T>> make_matrix_path(Device& device,
                                                const Discretisation& discretisation,
                                                const Layout& layout, bool has_filter) {
  return std::make_unique<MatrixPath<T>>(device, discretisation, layout, has_filter);
}

template std::unique_ptr<KernelPath<float>> make_matrix_path(Device&, const Discretisation&,
                                                             const Layout&, bool);
template std::unique_ptr<KernelPath<double>> make_matrix_path(Device&, const Discretisation&,
                                                              const Layout&, bool);

}  // namespace squall
