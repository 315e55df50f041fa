#include "settings/element_settings.hpp"

#include "settings/quadrature_settings.hpp"

namespace squall {

ElementSettings read_element_settings(Config& config, int order, AntiAliasing anti_aliasing,
                                      const PerShape<int>& element_counts) {
  const Section faces = config.section("solver-interfaces-line");
  ElementSettings elements{order, read_points(faces, on_line, order)};
  if (anti_aliasing.surface_flux)
    elements.face_rule = read_anti_aliasing_rule(faces, on_line, order);
  for (const Shape shape : all_shapes) {
    if (element_counts[shape] == 0) continue;
    const Section section = element_section(config, shape);
    for (const char* key : {"vcjh-eta", "vcjh-c"}) {
      if (section.as_written(key) != "dg")
        section.refuse(key, "0", "its correction functions are those of dg");
    }
    elements.shapes[shape] = ElementSettings::OfShape{read_points(section, shape, order)};
    if (anti_aliasing.flux)
      elements.shapes[shape]->flux_rule = read_anti_aliasing_rule(section, shape, order);
  }
  return elements;
}

Section element_section(Config& config, Shape shape) {
  return config.section(fmt::format("solver-elements-{}", shape_name(shape)));
}

}  // namespace squall
