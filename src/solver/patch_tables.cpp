#include "solver/patch_tables.hpp"

#include "base/parallel_for.hpp"

namespace squall {
namespace {

template <class T>
class TableBuilder {
 public:
  TableBuilder(const Discretisation& discretisation, const BlockLayout& layout, Shape shape,
               const PatchFormat& format, HostPatchTables<T>& tables)
      : discretisation_(discretisation),
        layout_(layout),
        shape_(shape),
        format_(format),
        tables_(tables),
        capacity_(format.limits.elements),
        most_faces_(format.limits.faces(face_count(shape))),
        slab_values_(capacity_ * metric_components *
                     discretisation.reference(shape).point_count()) {}

  void build() {
    const Index patches = layout_.patch_count();
    Index slabs = 0;
    for (Index patch = 0; patch < patches; ++patch) {
      tables_.sizes.push_back(static_cast<int>(elements_of(patch).size()));
      tables_.slabs.push_back(needs_slab(patch) ? static_cast<int>(slabs++) : -1);
    }
    tables_.faces.resize(patches * most_faces_, {PatchFace::unused});
    tables_.perimeter.resize(patches * format_.limits.perimeter,
                             {PerimeterFace::unused, PerimeterFace::unused, 0});
    tables_.normals.resize(patches * most_faces_);
    tables_.straight_maps.resize(patches * StraightMap<T>::components * capacity_);
    tables_.is_curved.resize(slabs > 0 ? patches * capacity_ : 0);
    tables_.curved_normals.resize(slabs * most_faces_ * discretisation_.face_points());
    tables_.curved_metrics.resize(slabs * slab_values_);

    parallel_for(patches, 16, [&](Index first, Index last) {
      for (Index patch = first; patch < last; ++patch) {
        fill_faces(patch);
        fill_geometry(patch);
      }
    });
    if (slabs == 0) tables_.slabs.clear();
  }

 private:
  std::span<const int> elements_of(Index patch) const {
    const auto places = std::span(layout_.elements).subspan(patch * capacity_, capacity_);
    return {places.begin(), std::find(places.begin(), places.end(), no_element)};
  }

  int position(int element, int face) const {
    return face * capacity_ + layout_.places[element] % capacity_;
  }

  bool needs_slab(Index patch) const {
    for (const int element : elements_of(patch)) {
      if (discretisation_.has_curved_metric(shape_, element)) return true;
      for (int face = 0; face < face_count(shape_); ++face) {
        const ElementFace left = discretisation_.left_side({shape_, element, face});
        if (discretisation_.has_curved_metric(left.shape, left.element)) return true;
      }
    }
    return false;
  }

  // Faces go in the order of their positions, so that neighbouring threads use different banks.
  void fill_faces(Index patch) {
    int faces = 0;
    int perimeter = 0;
    for (int face = 0; face < face_count(shape_); ++face) {
      for (const int element : elements_of(patch)) {
        const FaceLink& link = discretisation_.link({shape_, element, face});
        const auto [read, write] = layout_.slots[element][face];
        const int own = position(element, face);
        int other = 0;
        if (read != FaceSlots::none) {
          tables_.perimeter[patch * format_.limits.perimeter + perimeter] = {read, write, own};
          other = face_count(shape_) * capacity_ + perimeter++;
        } else if (link.is_left) {
          other = position(link.element, link.face);
        } else {
          continue;
        }
        tables_.faces[patch * most_faces_ + faces] = PatchFace::between(
            link.is_left ? own : other, link.is_left ? other : own, link.reverses(face));
        fill_normals(patch, faces++, {shape_, element, face});
      }
    }
  }

  void fill_normals(Index patch, int number, const ElementFace& face) {
    const Index slab = tables_.slabs[patch];
    if (slab < 0) {
      tables_.normals[patch * most_faces_ + number] =
          vec2_cast<T>(discretisation_.left_normal(face, 0));
      return;
    }
    const int points = discretisation_.face_points();
    const FaceLink& link = discretisation_.link(face);
    const bool reversed = !link.is_left && link.reverses(face.face);
    for (int point = 0; point < points; ++point) {  // as the left side counts them
      tables_.curved_normals[(slab * most_faces_ + number) * points + point] =
          vec2_cast<T>(discretisation_.left_normal(face, reversed ? points - 1 - point : point));
    }
  }

  void fill_geometry(Index patch) {
    const PartBlock& block = discretisation_.part().blocks[shape_];
    const Index slab = tables_.slabs[patch];
    std::vector<PointMetric> metrics;
    for (const int element : elements_of(patch)) {
      const int place = layout_.places[element] % capacity_;
      const auto [a, b, twist] =
          discretisation_.geometry(shape_).straight_map(block.nodes_of(element));
      Index at = patch * StraightMap<T>::components * capacity_ + place;
      for (const double component : {a.x, a.y, b.x, b.y, twist.x, twist.y}) {
        tables_.straight_maps[std::exchange(at, at + capacity_)] = static_cast<T>(component);
      }
      if (!discretisation_.has_curved_metric(shape_, element)) continue;

      tables_.is_curved[patch * capacity_ + place] = 1;
      discretisation_.metrics(shape_, element, metrics);
      for (int point = 0; point < std::ssize(metrics); ++point) {
        const auto components = metrics[point].components();
        for (int component = 0; component < metric_components; ++component) {
          tables_.curved_metrics[slab * slab_values_ + format_.metric(place, component, point)] =
              static_cast<T>(components[component]);
        }
      }
    }
  }

  const Discretisation& discretisation_;
  const BlockLayout& layout_;
  Shape shape_;
  const PatchFormat& format_;
  HostPatchTables<T>& tables_;
  int capacity_;
  int most_faces_;
  int slab_values_;
};

}  // namespace

template <class T>
HostPatchTables<T>::HostPatchTables(const Discretisation& discretisation, const BlockLayout& layout,
                                    Shape shape, const PatchFormat& format) {
  TableBuilder<T>(discretisation, layout, shape, format, *this).build();
}

template struct HostPatchTables<float>;
template struct HostPatchTables<double>;

}  // namespace squall
