// A solution file as fields that can be sampled at any point of its mesh.
#pragma once

#include "element/polynomials.hpp"
#include "io/pyfr/pyfrs_reader.hpp"
#include "kernels/physics/viscous_flux.hpp"
#include "mesh/mesh.hpp"

namespace squall {

// A quantity is a scalar or a vector among a sample's values.
struct FlowQuantity {
  std::string name;
  std::string title;  // The title is the name in PyFR's VTK files.
  int first;
  int components = 1;

  // Returns a scalar, or the magnitude of a vector.
  double size_in(const std::vector<double>& sample) const {
    return components == 1 ? sample[first] : length(Point::load(&sample[first], components));
  }
};

// As in PyFR, it is the primitive variables at the solution points that are interpolated.
class StoredFlow {
 public:
  struct Block {
    int order = 0;
    std::vector<int> elements;  // Each row holds this element of the mesh.
    std::vector<int> ranks;
    std::vector<double> values;     // [row][field][point]
    std::vector<double> gradients;  // [row][variable][axis][point], if they were set
    std::optional<NodalBasis> basis;
    std::optional<NodalBasis> map;
  };

  // With `force`, the mesh need only have as many elements as the solution.
  StoredFlow(const Mesh& mesh, const PyfrsReader& file, bool force);

  const Mesh& mesh() const { return mesh_; }
  int dimensions() const { return mesh_.dimensions(); }
  int variables() const { return variables_in(dimensions()); }
  const std::string& file() const { return file_; }
  double time() const { return time_; }
  const Block& block(Shape shape) const { return blocks_[shape]; }
  std::vector<Shape> shapes() const;
  bool is_whole() const;  // The flow is whole unless the file holds only a region.

  // Gamma is known only if the file holds the conserved variables.
  std::optional<double> gamma() const { return gamma_; }

  // Returns the index in a sample of the pressure, or of its average in time.
  std::optional<int> pressure() const { return pressure_; }

  // The corrected gradients of the conserved variables are in the file, or have been set.
  bool has_gradients() const { return has_gradients_; }
  void set_gradients(PerShape<std::vector<double>> gradients);

  // A sample has the file's fields, then for a gas its Mach number and vorticity. In two
  // dimensions, the vorticity is a scalar.
  int stored_fields() const { return stored_fields_; }
  const std::vector<FlowQuantity>& quantities() const { return quantities_; }

  // Finds one of `quantities()` by its name or title, or one of the primitive variables.
  FlowQuantity quantity(const std::string& name) const;

  // Returns the row of each element of the mesh, or -1 for one that the file lacks.
  PerShape<std::vector<int>> rows() const;

 private:
  void make_primitive(Block& block) const;

  const Mesh& mesh_;
  std::string file_;
  double time_;
  std::optional<double> gamma_;
  std::optional<int> pressure_;
  int stored_fields_;
  bool has_gradients_;
  std::vector<FlowQuantity> quantities_;
  PerShape<Block> blocks_;
};

// Samples a flow at given reference points of any of its elements of one shape.
class FlowSampler {
 public:
  // Without gradients, the vorticity is left as 0.
  FlowSampler(const StoredFlow& flow, Shape shape, std::span<const Point> points,
              bool with_gradients);

  void enter(int row);

  // The functions below sample the element that was last entered.
  Point position(int point) const;
  // Returns the map's derivative along `direction`. The sampler must be made `with_gradients`.
  Point tangent(int point, Point direction) const;
  const std::vector<double>& values(int point);

  // The flow must have gradients.
  StateAndGradient<double, 3> state_and_gradient(int point);

 private:
  Tensor<double, 3> tangents(int point) const;
  Point vorticity(int point) const;
  const double* stored(int field) const;

  const StoredFlow& flow_;
  Shape shape_;
  Matrix to_points_;
  Matrix map_to_points_;
  std::vector<Matrix> derivatives_;  // [axis]
  std::vector<Matrix> map_derivatives_;
  int row_ = -1;
  std::vector<Point> nodes_;
  std::vector<double> values_;
};

}  // namespace squall
