#include "paths/hex_tables.hpp"

#include "base/parallel_for.hpp"
#include "paths/curved_metrics.hpp"

namespace squall {
namespace {

template <class T>
class HostHexTables {
 public:
  HostHexTables(const PathInputs& inputs, const PatchFormat& format)
      : inputs_(inputs), format_(format) {
    const int patches = layout_.patch_count();
    sizes.resize(patches);
    curved_patches.assign(patches, -1);
    int curved_count = 0;
    for (int index = 0; index < std::ssize(layout_.elements); ++index) {
      if (layout_.elements[index] == no_element) continue;
      ++sizes[index / capacity_];
      int& curved_patch = curved_patches[index / capacity_];
      if (curved_patch < 0 && touches_curved(layout_.elements[index]))
        curved_patch = curved_count++;
    }
    const Index indices = std::ssize(layout_.elements);
    links.resize(indices * faces);
    geometry.resize(indices * HexGeometry::components());
    curved_normals.resize(Index{curved_count} * faces * 3 * discretisation_.face_points() *
                          capacity_);
    curved_metrics.resize(curved_count * patch_metric_values());
    parallel_for(indices, 256, [&](Index first, Index last) {
      for (Index index = first; index < last; ++index)
        fill(index / capacity_, static_cast<int>(index % capacity_));
    });
    if (curved_count == 0) curved_patches.clear();
  }

  std::vector<int> sizes;
  std::vector<HexLink> links;
  std::vector<T> geometry;
  std::vector<int> curved_patches;
  std::vector<T> curved_normals;
  std::vector<T> curved_metrics;

 private:
  static constexpr Shape shape = Shape::hex;
  static constexpr int faces = face_count(shape);

  Index patch_metric_values() const {
    return Index{capacity_} * metric_components_in(3) *
           discretisation_.reference(shape).point_count();
  }

  ElementNodes nodes_of(int element) const {
    return discretisation_.part().blocks[shape].nodes_of(element);
  }

  bool has_curved_normal(const ElementFace& face) const {
    return discretisation_.has_curved_metric(shape, discretisation_.left_side(face).element);
  }

  bool touches_curved(int element) const {
    for (int face = 0; face < faces; ++face) {
      if (has_curved_normal({shape, element, face})) return true;
    }
    return discretisation_.has_curved_metric(shape, element);
  }

  // An idle element faces itself.
  HexLink link_of(int element, int index_in_patch, int face) const {
    constexpr int none = HexLink::none;
    static_assert(none == FaceSlots::none);
    const auto narrow = [](int number) { return static_cast<unsigned char>(number); };
    if (element == no_element)
      return {none, none,  none, none, narrow(index_in_patch), narrow(face), {}, FaceKind::interior,
              true, false, false};
    const FaceLink& link = discretisation_.link({shape, element, face});
    const FaceSlots traces = layout_.slots[element][face];
    const FaceSlots fluxes =
        inputs_.features.is_viscous ? layout_.flux_slots[element][face] : FaceSlots{};
    return {traces.read,
            traces.write,
            fluxes.read,
            fluxes.write,
            narrow(traces.read == none ? layout_.storage_indices[link.element] % capacity_ : 0),
            narrow(link.face),
            link.orientation,
            kind_of(link, inputs_.boundaries),
            link.is_left,
            has_curved_normal({shape, element, face}),
            discretisation_.has_curved_metric(shape, element)};
  }

  // Returns the left side's normal as a function of the face's own coordinates.
  LinearNormal<double> straight_normal(const ElementFace& face) const {
    const ElementFace left = discretisation_.left_side(face);
    const LinearNormal<double> normal =
        discretisation_.geometry(shape).straight_normal(nodes_of(left.element), left.face);
    const FaceLink& link = discretisation_.link(face);
    const auto slope = [&](double s, double t) {
      if (!link.is_left) link.orientation.apply(s, t, 0.0);
      return s * normal.s_slope + t * normal.t_slope;
    };
    return {normal.middle, slope(1, 0), slope(0, 1)};
  }

  void fill(Index patch, int index_in_patch) {
    const int element = layout_.elements[patch * capacity_ + index_in_patch];
    for (int face = 0; face < faces; ++face)
      links[(patch * faces + face) * capacity_ + index_in_patch] =
          link_of(element, index_in_patch, face);
    if (element == no_element) return;

    Index at = patch * HexGeometry::components() * capacity_ + index_in_patch;
    const auto append = [&](const Vec3<double>& vector) {
      for (int axis = 0; axis < 3; ++axis)
        geometry[std::exchange(at, at + capacity_)] = static_cast<T>(vector[axis]);
    };
    const TrilinearMap<double> map =
        discretisation_.geometry(shape).trilinear_map(nodes_of(element));
    for (const Vec3<double>& term : map.terms) append(term);
    for (int face = 0; face < faces; ++face) {
      const auto [middle, s_slope, t_slope] = straight_normal({shape, element, face});
      for (const Vec3<double>& term : {middle, s_slope, t_slope}) append(term);
    }
    if (curved_patches[patch] >= 0) fill_curved(curved_patches[patch], index_in_patch, element);
  }

  void fill_curved(Index curved_patch, int index_in_patch, int element) {
    const int face_points = discretisation_.face_points();
    for (int face = 0; face < faces; ++face) {
      if (!has_curved_normal({shape, element, face})) continue;
      const std::vector<Point> normals = discretisation_.left_normals({shape, element, face});
      Index at = (curved_patch * faces + face) * 3 * face_points * capacity_ + index_in_patch;
      for (int axis = 0; axis < 3; ++axis) {
        for (const Point& normal : normals)
          curved_normals[std::exchange(at, at + capacity_)] = static_cast<T>(normal[axis]);
      }
    }
    if (!discretisation_.has_curved_metric(shape, element)) return;
    store_curved_metrics(discretisation_, shape, element, format_, index_in_patch,
                         &curved_metrics[curved_patch * patch_metric_values()]);
  }

  const PathInputs& inputs_;
  const PatchFormat& format_;
  const Discretisation& discretisation_ = inputs_.discretisation;
  const BlockLayout& layout_ = inputs_.patches.blocks[shape];
  int capacity_ = layout_.capacity;
};

}  // namespace

template <class T>
DeviceHexTables<T>::DeviceHexTables(const PathInputs& inputs, const PatchFormat& format) {
  Device& device = inputs.device;
  const HostHexTables<T> host(inputs, format);
  sizes_ = {device, host.sizes};
  links_ = {device, host.links};
  geometry_ = {device, host.geometry};
  curved_patches_ = {device, host.curved_patches};
  curved_normals_ = {device, host.curved_normals};
  curved_metrics_ = {device, host.curved_metrics};
  if (!inputs.features.is_viscous) return;
  viscous_divergence_ = Buffer<T>(device, inputs.patches.blocks[Shape::hex].elements.size() *
                                              inputs.discretisation.element_values(Shape::hex));
}

template class DeviceHexTables<float>;
template class DeviceHexTables<double>;

}  // namespace squall
