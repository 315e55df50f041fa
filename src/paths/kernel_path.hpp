// A way to compute a stage on one rank.
#pragma once

#include <vector>

#include "device/buffer.hpp"
#include "discretisation/discretisation.hpp"
#include "kernels/stage.hpp"

namespace squall {

// Where a register keeps the values of one shape. Elements have places, of which some may be idle.
struct ShapeStorage {
  std::vector<int> storage_indices;  // by element
  Index storage_count = 0;
  std::vector<Index> element_offsets;
  std::vector<Index> point_offsets;
  Index block_length = 0;       // as in field_offset
  int workers_per_element = 0;  // workers on an element

  Index size() const { return storage_count * variable_count * std::ssize(point_offsets); }

  // In the order of their places, in which kernels read them fastest.
  std::vector<int> elements() const {
    std::vector<int> stored(storage_count, no_element);
    for (int element = 0; element < std::ssize(storage_indices); ++element)
      stored[storage_indices[element]] = element;
    std::erase(stored, no_element);
    return stored;
  }
};

inline FaceKind kind_of(const FaceLink& link, const std::vector<FaceKind>& boundaries) {
  return link.on_boundary() ? boundaries[link.boundary] : FaceKind::interior;
}

// A stage, or a pass of a viscous one, comes in two parts, so that a halo can travel during the
// local one.
template <class T>
class KernelPath {
 public:
  using Arguments = PerShape<StageArguments<T>>;

  virtual ~KernelPath() = default;

  virtual ShapeStorage register_format(Shape shape) const = 0;

  // The work that needs nothing from other ranks.
  virtual void run_local_part(const Arguments& stage) = 0;

  // The rest. Returns the queue on which the outgoing halo is written.
  virtual Queue run_halo_part(const Arguments& stage) = 0;

  // If not, the local part must come first.
  virtual bool has_independent_parts() const = 0;
};

}  // namespace squall
