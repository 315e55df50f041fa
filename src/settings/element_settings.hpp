// The points and quadrature rules of the elements, at one order.
#pragma once

#include "config/config.hpp"
#include "element/quadrature.hpp"

namespace squall {

struct AntiAliasing {
  bool flux = false;
  bool surface_flux = false;

  bool any() const { return flux || surface_flux; }
};

struct ElementSettings {
  struct OfShape {
    PointSet solution_points;
    std::optional<Rule> flux_rule = {};  // With flux anti-aliasing, the volume flux is taken here.
  };

  int order;
  PointSet flux_points;
  std::optional<Rule> face_rule = {};  // Surface-flux anti-aliasing uses this rule.
  PerShape<std::optional<OfShape>> shapes = {};
};

// Reads the sections of the shapes that the mesh has, going by `element_counts`. The order need not
// be the one in the .ini file.
ElementSettings read_element_settings(Config& config, int order, AntiAliasing anti_aliasing,
                                      const PerShape<int>& element_counts);

Section face_section(Config& config, int dimensions);
Section element_section(Config& config, Shape shape);

}  // namespace squall
