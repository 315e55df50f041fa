// The fields that a flow has, by name or as expressions.
//
// A *sample* holds all that is known at one point: the stored fields, of which a gas has its
// primitive variables first, and then those at the indices below.
#pragma once

#include <memory>

#include "config/expression.hpp"
#include "kernels/physics/gas.hpp"
#include "settings/variables.hpp"

namespace squall {

// A quantity is a scalar or a vector among a sample's values, or else a formula of them.
struct FlowQuantity {
  std::string name;
  std::string title;  // The title is the name in PyFR's VTK files.
  int first;
  int components = 1;
  bool needs_gradients = false;
  std::shared_ptr<const Program> formula = {};

  // Returns a scalar, or the magnitude of a vector.
  double size_in(const std::vector<double>& sample) const;
};

class FlowFields {
 public:
  // `source` names the flow in messages. The settings are those with which its case ran.
  FlowFields(std::string source, Config config, Variables stored,
             std::vector<std::string> boundaries, int dimensions);

  const std::string& source() const { return source_; }
  Config& config() const { return config_; }
  const Variables& stored() const { return stored_; }

  // Returns the stored fields, but for a gas its primitive variables.
  Variables default_names() const { return gamma_ ? primitive_names(dimensions_) : stored_; }

  // Gamma is known only if the conserved variables are stored.
  std::optional<double> gamma() const { return gamma_; }

  int mach() const { return static_cast<int>(stored_.size()); }
  int vorticity() const { return mach() + 1; }  // In two dimensions, this is a scalar.
  int position() const { return vorticity() + 3; }
  int time() const { return position() + 3; }
  int gradient(int variable) const { return time() + 1 + variable * dimensions_; }
  int sample_size() const { return gradient(variables_in(dimensions_)); }

  // Fills in a sample's position, time and Mach number.
  void complete(std::vector<double>& sample, Point position, double time) const;

  // These are the quantities that an export has by default.
  const std::vector<FlowQuantity>& quantities() const { return quantities_; }

  // Takes the name or title of one of `quantities()`, or an expression of `names()`.
  FlowQuantity quantity(const std::string& text) const;
  std::vector<FlowQuantity> quantities(const Variables& texts) const;
  Variables names() const;

 private:
  Variables sample_names() const;
  Definitions definitions(bool with_cp) const;

  std::string source_;
  mutable Config config_;  // Reading a setting marks it.
  Variables stored_;
  std::vector<std::string> boundaries_;
  int dimensions_;
  std::optional<double> gamma_;
  std::vector<FlowQuantity> quantities_;
};

}  // namespace squall
