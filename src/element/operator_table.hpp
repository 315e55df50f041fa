// Lays out a reference element's operators as kernels/patch/operators.hpp describes.
#pragma once

#include <vector>

#include "element/reference_element.hpp"
#include "kernels/patch/element_form.hpp"

namespace squall {

ElementForm form_of(const ReferenceElement& element, bool for_gpu);
std::vector<double> operator_table(const ReferenceElement& element, bool for_gpu);

}  // namespace squall
