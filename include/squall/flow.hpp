// A flow at one time, from a solution file or from a Case.
#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "squall/error.hpp"

namespace squall {

// The third coordinate is 0 in two dimensions.
using Position = std::array<double, 3>;

struct Columns {
  std::vector<std::string> names;
  std::vector<double> values;  // [row][column]
};

// On this plane, the coordinate along an axis (0, 1 or 2) has one value.
struct Plane {
  int axis;
  double at;
};

struct Triangulation {
  std::vector<std::array<int, 3>> triangles;  // The corners go anticlockwise.
  std::vector<double> values;                 // [point][field]
};

// A *field* is one of `fields()`, or an expression of them and of the case's constants. Copies of a
// flow share its data, which never change. Failures are thrown as Error.
class Flow {
 public:
  // Reads a solution or an average, of Squall or of PyFR. `force` is as in CaseFiles.
  Flow(const std::filesystem::path& mesh, const std::filesystem::path& solution,
       bool force = false);

  int dimensions() const;
  double time() const;
  std::vector<std::string> fields() const;
  std::vector<std::string> default_fields() const;  // A gas gives its primitive variables.

  // Returns a field at the solution points, element after element.
  std::vector<double> values(const std::string& field) const;

  // Returns [point][field]. A point outside the flow is an error, or if that is allowed gets NaN.
  std::vector<double> sample(const std::vector<Position>& points,
                             const std::vector<std::string>& fields,
                             bool allows_outside = false) const;

  double integrate(const std::string& field) const;

  // Returns the position, the pressure and cp on a boundary. A viscous flow adds tau and cf, or in
  // three dimensions tau_x, cf_x and the like. In two dimensions the points follow the boundary.
  // `divisions` defaults to the order.
  Columns wall(const std::string& boundary, std::optional<int> divisions = {}) const;

  // Divides the flow into triangles or, in three dimensions, one plane of it. That lies half-way
  // along z by default. The triangles do not depend on the fields.
  Triangulation triangulate(const std::vector<std::string>& fields, std::optional<Plane> plane = {},
                            std::optional<int> divisions = {}) const;

  // Returns a file's /stats, as [section][key]. A case's flow has none.
  std::map<std::string, std::map<std::string, std::string>> stats() const;

  struct Parts;

 private:
  friend class Case;
  explicit Flow(std::shared_ptr<Parts> parts);

  std::shared_ptr<Parts> parts_;
};

}  // namespace squall
