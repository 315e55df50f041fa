// A solution as fields that can be sampled at any point of its mesh.
#pragma once

#include "element/polynomials.hpp"
#include "io/pyfr/pyfrs_reader.hpp"
#include "kernels/physics/viscous_flux.hpp"
#include "mesh/mesh.hpp"
#include "post/flow_fields.hpp"
#include "rhs/mass_flow_bc.hpp"

namespace squall {

// Reads the mesh with the solution's settings, which decide which periodic curves are joined.
Mesh mesh_of(const std::filesystem::path& mesh, const PyfrsReader& solution);

// As in PyFR, it is the primitive variables at the solution points that are interpolated.
class StoredFlow {
 public:
  struct Gradients {
    std::vector<int> elements;   // These are elements of the mesh, in ascending order.
    std::vector<double> values;  // [element][variable][axis][point]
  };

  struct Block {
    int order = 0;
    std::vector<int> elements;  // Each row holds this element of the mesh.
    std::vector<int> ranks;
    std::vector<Point> points;   // These are the reference solution points.
    std::vector<double> values;  // [row][field][point]
    Gradients gradients;         // These are empty unless they were set.
    std::optional<NodalBasis> basis;
    std::optional<NodalBasis> map;

    // By default, a side is cut into this many parts.
    int divisions() const { return std::max(order, 1); }
  };

  // With `force`, the mesh need only have as many elements as the solution.
  StoredFlow(const Mesh& mesh, const PyfrsReader& file, bool force);

  // The blocks hold the fields as a file would, and lack their bases.
  StoredFlow(const Mesh& mesh, FlowFields fields, double time, PerShape<Block> blocks,
             MassFlowStates mass_flows);

  const Mesh& mesh() const { return mesh_; }
  int dimensions() const { return mesh_.dimensions(); }
  int variables() const { return variables_in(dimensions()); }
  const std::string& file() const { return fields_.source(); }
  const FlowFields& fields() const { return fields_; }
  double time() const { return time_; }
  const Block& block(Shape shape) const { return blocks_[shape]; }
  std::vector<Shape> shapes() const;
  const MassFlowStates& mass_flows() const { return mass_flows_; }
  bool is_whole() const;  // The flow is whole unless the file holds only a region.

  std::optional<double> gamma() const { return fields_.gamma(); }

  // Returns the index in a sample of the pressure, or of its average in time.
  std::optional<int> pressure() const { return pressure_; }
  int require_pressure() const;

  // The corrected gradients of the conserved variables are in the file, or have been set
  // for the elements on the boundaries.
  bool has_gradients() const { return has_gradients_; }
  void set_gradients(PerShape<Gradients> gradients);

  int stored_fields() const { return static_cast<int>(fields_.stored().size()); }

  // Returns the row of each element of the mesh, or -1 for one that the file lacks.
  PerShape<std::vector<int>> rows() const;

 private:
  void make_primitive(Block& block) const;

  const Mesh& mesh_;
  FlowFields fields_;
  double time_;
  std::optional<int> pressure_;
  bool has_gradients_;
  PerShape<Block> blocks_;
  MassFlowStates mass_flows_;
};

// The sampler plugin interpolates the conserved variables of a gas, and an export the primitive
// ones.
enum class Interpolated { primitive, conserved };

// Samples a flow at given reference points of any of its elements of one shape.
class FlowSampler {
 public:
  // Without gradients, a sample has zeros for them and for the vorticity.
  FlowSampler(const StoredFlow& flow, Shape shape, std::span<const Point> points,
              bool with_gradients, Interpolated interpolated = Interpolated::primitive);

  void enter(int row);

  // The functions below sample the element that was last entered.
  Point position(int point) const;
  // The unit normal out of a face and the Jacobian need a sampler that was made `with_gradients`.
  Point normal(int point, int face) const;
  double jacobian(int point) const;
  const std::vector<double>& values(int point);

  // The flow must have gradients, and the element must lie on a boundary.
  StateAndGradient<double, 3> state_and_gradient(int point);

 private:
  Tensor<double, 3> tangents(int point) const;
  void interpolate_conserved(int point);
  void differentiate(int point);
  const double* stored(int field) const;

  const StoredFlow& flow_;
  Shape shape_;
  Interpolated interpolated_;
  bool is_at_solution_points_;
  Matrix to_points_;
  Matrix map_to_points_;
  std::vector<Matrix> derivatives_;  // [axis]
  std::vector<Matrix> map_derivatives_;
  int row_ = -1;
  std::vector<Point> nodes_;
  std::vector<double> values_;
};

}  // namespace squall
