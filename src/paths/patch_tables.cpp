#include "paths/patch_tables.hpp"

#include "base/parallel_for.hpp"
#include "paths/curved_metrics.hpp"

namespace squall {
namespace {

template <class T>
class TableBuilder {
 public:
  TableBuilder(const Discretisation& discretisation, const BlockLayout& layout, Shape shape,
               const PatchFormat& format, const KernelFeatures& features,
               const std::vector<FaceKind>& boundaries, HostPatchTables<T>& tables)
      : discretisation_(discretisation),
        layout_(layout),
        shape_(shape),
        format_(format),
        features_(features),
        boundaries_(boundaries),
        tables_(tables),
        capacity_(format.limits.elements),
        max_faces_(format.limits.faces(face_count(shape))),
        patch_metric_values_(capacity_ * metric_components *
                             discretisation.reference(shape).point_count()) {}

  void build() {
    const Index patches = layout_.patch_count();
    Index curved_patches = 0;
    for (Index patch = 0; patch < patches; ++patch) {
      tables_.sizes.push_back(static_cast<int>(elements_of(patch).size()));
      tables_.curved_patches.push_back(is_curved_patch(patch) ? static_cast<int>(curved_patches++)
                                                              : -1);
    }
    tables_.faces.resize(patches * max_faces_, {PatchFace::unused});
    tables_.perimeter.resize(patches * format_.limits.perimeter,
                             {PerimeterFace::unused, PerimeterFace::unused, 0});
    tables_.normals.resize(patches * max_faces_);
    tables_.straight_maps.resize(patches * StraightMap<T>::components * capacity_);
    tables_.is_curved.resize(curved_patches > 0 ? patches * capacity_ : 0);
    tables_.curved_normals.resize(curved_patches * max_faces_ * discretisation_.face_points());
    tables_.curved_metrics.resize(curved_patches * patch_metric_values_);
    tables_.pass_extents.resize(features_.is_viscous ? patches : 0);

    parallel_for(patches, 16, [&](Index first, Index last) {
      for (Index patch = first; patch < last; ++patch) {
        fill_faces(patch);
        fill_geometry(patch);
      }
    });
    if (curved_patches == 0) tables_.curved_patches.clear();
  }

 private:
  std::span<const int> elements_of(Index patch) const {
    const auto stored = std::span(layout_.elements).subspan(patch * capacity_, capacity_);
    return {stored.begin(), std::find(stored.begin(), stored.end(), no_element)};
  }

  int side(int element, int face) const {
    return face * capacity_ + layout_.storage_indices[element] % capacity_;
  }

  bool is_curved_patch(Index patch) const {
    for (const int element : elements_of(patch)) {
      if (discretisation_.has_curved_metric(shape_, element)) return true;
      for (int face = 0; face < face_count(shape_); ++face) {
        const ElementFace left = discretisation_.left_side({shape_, element, face});
        if (discretisation_.has_curved_metric(left.shape, left.element)) return true;
      }
    }
    return false;
  }

  // Lists each face once, in the order of the sides, so that neighbouring threads use different
  // banks of shared memory.
  std::vector<ElementFace> faces_of(Index patch) const {
    std::vector<ElementFace> faces;
    for (int face = 0; face < face_count(shape_); ++face) {
      for (const int element : elements_of(patch)) {
        if (layout_.slots[element][face].read != FaceSlots::none ||
            discretisation_.link({shape_, element, face}).is_left)
          faces.push_back({shape_, element, face});
      }
    }
    return faces;
  }

  // Moves the faces that a gradient pass needs to the front, and returns the extent of the pass.
  PassExtent gradient_pass_extent(Index patch, std::vector<ElementFace>& faces) const {
    const auto is_publisher = [&](int element) {
      return layout_.roles[element] == GradientRole::publisher;
    };
    const auto publishing_end =
        std::stable_partition(faces.begin(), faces.end(), [&](const ElementFace& face) {
          return publishes_flux(discretisation_.link(face), layout_.slots[face.element][face.face],
                                {features_.left_weight, features_.right_weight});
        });
    const auto needed =
        std::stable_partition(publishing_end, faces.end(), [&](const ElementFace& face) {
          return is_publisher(face.element) ||
                 (layout_.slots[face.element][face.face].read == FaceSlots::none &&
                  is_publisher(discretisation_.link(face).element));
        });
    const auto up_to = [&](GradientRole role) {
      const std::span<const int> elements = elements_of(patch);
      return static_cast<int>(std::count_if(elements.begin(), elements.end(), [&](int element) {
        return layout_.roles[element] <= role;
      }));
    };
    return {static_cast<int>(publishing_end - faces.begin()),
            static_cast<int>(needed - faces.begin()), up_to(GradientRole::publisher),
            up_to(GradientRole::neighbour)};
  }

  void fill_faces(Index patch) {
    std::vector<ElementFace> faces = faces_of(patch);
    if (features_.is_viscous) tables_.pass_extents[patch] = gradient_pass_extent(patch, faces);
    int number = 0;
    int perimeter = 0;
    for (const ElementFace& face : faces) {
      const FaceLink& link = discretisation_.link(face);
      const auto [read, write] = layout_.slots[face.element][face.face];
      const int own = side(face.element, face.face);
      int other = 0;
      if (read == FaceSlots::none) {
        other = side(link.element, link.face);
      } else {
        tables_.perimeter[patch * format_.limits.perimeter + perimeter] = {read, write, own};
        other = face_count(shape_) * capacity_ + perimeter++;
      }
      tables_.faces[patch * max_faces_ + number] =
          PatchFace::between(link.is_left ? own : other, link.is_left ? other : own,
                             link.orientation.bits != 0, kind_of(link, boundaries_));
      fill_normals(patch, number++, face);
    }
  }

  void fill_normals(Index patch, int number, const ElementFace& face) {
    const Index curved_patch = tables_.curved_patches[patch];
    const ElementFace left = discretisation_.left_side(face);
    const Geometry& geometry = discretisation_.geometry(left.shape);
    const ElementNodes nodes = discretisation_.part().blocks[left.shape].nodes_of(left.element);
    if (curved_patch < 0) {
      tables_.normals[patch * max_faces_ + number] =
          vec_cast<T, 2>(geometry.straight_normal(nodes, left.face).middle);
      return;
    }
    Index at = (curved_patch * max_faces_ + number) * discretisation_.face_points();
    for (const Point& normal : geometry.normals(nodes, left.face))
      tables_.curved_normals[at++] = vec_cast<T, 2>(normal);
  }

  void fill_geometry(Index patch) {
    const PartBlock& block = discretisation_.part().blocks[shape_];
    const Index curved_patch = tables_.curved_patches[patch];
    for (const int element : elements_of(patch)) {
      const int index_in_patch = layout_.storage_indices[element] % capacity_;
      const auto [a, b, twist] =
          discretisation_.geometry(shape_).straight_map(block.nodes_of(element));
      Index at = patch * StraightMap<T>::components * capacity_ + index_in_patch;
      for (const double component : {a.x, a.y, b.x, b.y, twist.x, twist.y}) {
        tables_.straight_maps[std::exchange(at, at + capacity_)] = static_cast<T>(component);
      }
      if (!discretisation_.has_curved_metric(shape_, element)) continue;

      tables_.is_curved[patch * capacity_ + index_in_patch] = 1;
      store_curved_metrics(discretisation_, shape_, element, format_, index_in_patch,
                           &tables_.curved_metrics[curved_patch * patch_metric_values_]);
    }
  }

  const Discretisation& discretisation_;
  const BlockLayout& layout_;
  Shape shape_;
  const PatchFormat& format_;
  const KernelFeatures& features_;
  const std::vector<FaceKind>& boundaries_;
  HostPatchTables<T>& tables_;
  int capacity_;
  int max_faces_;
  int patch_metric_values_;
};

}  // namespace

template <class T>
HostPatchTables<T>::HostPatchTables(const Discretisation& discretisation, const BlockLayout& layout,
                                    Shape shape, const PatchFormat& format,
                                    const KernelFeatures& features,
                                    const std::vector<FaceKind>& boundaries) {
  TableBuilder<T>(discretisation, layout, shape, format, features, boundaries, *this).build();
}

template struct HostPatchTables<float>;
template struct HostPatchTables<double>;

}  // namespace squall
