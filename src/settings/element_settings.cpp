#include "settings/element_settings.hpp"

#include "settings/quadrature_settings.hpp"

namespace squall {

ElementSettings read_element_settings(Config& config, int order, AntiAliasing anti_aliasing,
                                      const PerShape<int>& element_counts) {
  const int dimensions = dimensions_with(element_counts[Shape::hex]);
  const Section faces = face_section(config, dimensions);
  ElementSettings elements{order, read_flux_points(faces, dimensions, order)};
  if (anti_aliasing.surface_flux)
    elements.face_rule = read_anti_aliasing_rule(faces, face_domain(dimensions), order);
  for (const Shape shape : all_shapes) {
    if (element_counts[shape] == 0) continue;
    const Section section = element_section(config, shape);
    for (const char* key : {"vcjh-eta", "vcjh-c"}) {
      if (section.as_written(key) != "dg")
        section.refuse(key, "0", "its correction functions are those of dg");
    }
    elements.shapes[shape] = ElementSettings::OfShape{read_solution_points(section, shape, order)};
    if (anti_aliasing.flux)
      elements.shapes[shape]->flux_rule = read_anti_aliasing_rule(section, shape, order);
  }
  return elements;
}

Section face_section(Config& config, int dimensions) {
  const std::string line = "solver-interfaces-line";
  const std::string quad = "solver-interfaces-quad";
  const auto& [wanted, other] = dimensions == 3 ? std::tie(quad, line) : std::tie(line, quad);
  if (config.has_section(wanted) || !config.has_section(other)) return config.section(wanted);
  throw config.section(other).error(
      "", fmt::format("is for a {}D case, but the mesh is {}D, which needs [{}]", 5 - dimensions,
                      dimensions, wanted));
}

Section element_section(Config& config, Shape shape) {
  return config.section(fmt::format("solver-elements-{}", shape_name(shape)));
}

}  // namespace squall
