#include "rhs/modal_filter.hpp"

namespace squall {
namespace {

// Returns the filter minus the identity, which leaves the modes below the cutoff exactly alone.
Matrix change_matrix(const ReferenceElement& element, const ModalFilterSettings& filter) {
  const std::vector<ModeDegrees> degrees = mode_degrees(element.shape, element.order);
  const double span =
      ModeCounts{face_count(element.shape), element.order}.total_degree() - filter.cutoff;
  const Matrix loss(degrees.size(), degrees.size(), [&](int row, int mode) {
    const int excess = degrees[mode].total() - filter.cutoff;
    return row == mode && excess > 0
               ? std::expm1(-filter.alpha * std::pow(excess / span, filter.order))
               : 0;
  });
  return element.basis.from_modes() * loss * element.basis.to_modes();
}

}  // namespace

ModalFilter::ModalFilter(Device& device, const Discretisation& discretisation,
                         const FieldLayout& layout, const ModalFilterSettings& settings)
    : change_(device, discretisation.dimensions()) {
  for (const Shape shape : discretisation.shapes()) {
    blocks_.push_back(
        {shape,
         std::ssize(layout[shape].storage_indices),
         {device, layout[shape].elements()},
         {device, change_matrix(discretisation.reference(shape), settings).values()}});
  }
}

void ModalFilter::apply(const WritableViews& solution) const {
  for (const auto& [shape, count, elements, change] : blocks_) {
    change_({solution[shape], elements.data(), count, change.data()},
            solution[shape].variables * count);
  }
}

}  // namespace squall
