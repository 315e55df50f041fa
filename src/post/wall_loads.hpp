// The pressure coefficient and the skin friction on a wall.
#pragma once

#include "kernels/physics/gas.hpp"
#include "post/stored_flow.hpp"
#include "settings/settings.hpp"

namespace squall {

struct WallOptions {
  std::vector<std::string> boundaries;  // An empty list stands for the case's walls.
  std::optional<int> divisions;         // A face's divisions default to the solution's order.
  bool is_subdivided = false;           // The faces of hexahedra are then cut into straight cells.
  std::optional<Primitive<double, 3>> free_stream;
};

// The coefficients need a free stream, and the friction a viscous flow that has gradients.
class WallLoads {
 public:
  WallLoads(const StoredFlow& flow, const WallOptions& options) : stream_(options.free_stream) {
    if (!flow.has_gradients()) return;
    const auto viscosity = read_viscosity(flow.fields().config(), flow.gamma().value());
    has_friction_ = viscosity.has_value();
    if (viscosity) viscosity_ = *viscosity;
  }

  bool has_coefficients() const { return stream_.has_value(); }
  bool has_friction() const { return has_friction_; }

  double coefficient(double stress) const {
    return stress / dynamic_pressure(stream_.value().density, stream_.value().velocity);
  }
  double cp(double pressure) const { return coefficient(pressure - stream_.value().pressure); }

  // Returns the part of the fluid's viscous pull that lies along the wall. `normal` points into it.
  Point shear(const StateAndGradient<double, 3>& flow, Point normal) const {
    const Point pull = viscosity_.flux(flow).along(normal).momentum();
    return pull - dot(pull, normal) * normal;
  }

 private:
  std::optional<Primitive<double, 3>> stream_;
  bool has_friction_ = false;
  Viscosity<double> viscosity_ = {};
};

}  // namespace squall
