#include "analysis/field_norms.hpp"

namespace squall {

FieldNorms::FieldNorms(const Job& job, const MeshPart& part, const FieldLayout& layout, Norm norm,
                       int rows)
    : part_(part),
      norms_(job, norm, rows * variables(), part.size()),
      kernel_(job.device(), part.dimensions()) {
  for (const Shape shape : all_shapes) elements_[shape] = {job.device(), layout[shape].elements()};
}

void FieldNorms::record(const SolutionViews& field, const Moment& moment) const {
  RowPointer terms = norms_.row(moment, variables());
  for (const Shape shape : all_shapes) {
    kernel_({field[shape], elements_[shape].data(), norms_.norm(), terms, part_.size()},
            part_.blocks[shape].size());
    terms = terms + part_.blocks[shape].size();
  }
}

}  // namespace squall
