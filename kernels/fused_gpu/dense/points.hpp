// Where a thread of a dense element finds the states and the metric terms at its points.
#pragma once

#include "kernels/fused_gpu/block_faces.hpp"
#include "kernels/fused_gpu/block_geometry.hpp"

namespace squall {

template <class T, ElementForm Form, PatchLimits Limits>
struct DensePoints {
  static constexpr int threads = DenseLayout{Form, Limits}.threads();
  static constexpr int points = Form.points();
  static constexpr int rounds = rounds_for(points);

  SQUALL_INLINE static constexpr DenseLayout layout() { return {Form, Limits}; }
  SQUALL_INLINE static constexpr DenseOperators op() { return {Form, true}; }

  // Holds states at `Count` points of each element in shared memory, in a column for each thread.
  template <int Count>
  struct Field {
    T values[plane_variables * rounds_for(Count)][threads];

    SQUALL_INLINE State<T> own(int thread, int round) const {
      return load_state(&values[plane_variables * round][0] + thread, threads);
    }
    SQUALL_INLINE void set_own(int thread, int round, const State<T>& u) {
      store_state(&values[plane_variables * round][0] + thread, threads, u);
    }
    SQUALL_INLINE State<T> get(int element, int point) const {
      return own(element * dense_threads + point % dense_threads, point / dense_threads);
    }
    SQUALL_INLINE void set(int element, int point, const State<T>& u) {
      set_own(element * dense_threads + point % dense_threads, point / dense_threads, u);
    }
  };

  struct Thread {
    int index;
    BlockGeometry<T, Limits.elements, points> geometry;

    SQUALL_INLINE int element() const { return index / dense_threads; }
    SQUALL_INLINE int thread_in_element() const { return index % dense_threads; }

    // Says whether the thread's warp has any of a patch's first elements.
    SQUALL_INLINE bool is_among(int elements) const {
      return element() / DenseLayout::warp_elements * DenseLayout::warp_elements < elements;
    }

    // A thread that has no point in the last round repeats the last of the `count`.
    SQUALL_INLINE bool has_point(int round, int count) const {
      return (round + 1) * dense_threads <= count ||
             round * dense_threads + thread_in_element() < count;
    }
    SQUALL_INLINE int point(int round, int count) const {
      return has_point(round, count) ? round * dense_threads + thread_in_element() : count - 1;
    }
  };

  // A thread's values go by round, and then by variable.
  struct Places {
    Index first;  // This is the offset of the element.
    const Thread& thread;

    SQUALL_INLINE Index operator[](int i) const {
      const int round = i / plane_variables;
      const Index own = first + layout().state(0, 0, owns(i) ? thread.thread_in_element() : 0);
      return own + layout().state(0, i % plane_variables, round * dense_threads);
    }
    SQUALL_INLINE bool owns(int i) const { return thread.has_point(i / plane_variables, points); }
  };

  SQUALL_INLINE Places places(const Thread& thread) const {
    return {patch * (plane_variables * points * Limits.elements) +
                layout().state(thread.element(), 0, 0),
            thread};
  }

  // Calls take(side, point of the face) if the thread has a point in this round of the `faces`
  // faces, of which the i-th is face(i).
  template <class Face, class Take>
  SQUALL_INLINE static void with_face_point(const Thread& thread, int round, int faces,
                                            const Face& face, const Take& take) {
    if (!thread.has_point(round, faces * Form.face_points)) return;
    const unsigned point = round * dense_threads + thread.thread_in_element();
    take(face(static_cast<int>(point / Form.face_points)) * Limits.elements + thread.element(),
         static_cast<int>(point % Form.face_points));
  }

  SQUALL_INLINE Metric<T> metric(const Thread& thread, int round) const {
    if (thread.geometry.is_curved())
      return load_metric([&](int component) { return stored_metric(thread, component, round); });
    return straight_metric(thread, op().position(thread.point(round, points)));
  }

  SQUALL_INLINE T stored_metric(const Thread& thread, int component, int round) const {
    return thread.geometry.stored_metric(
        tables, layout().metric(thread.element(), component, thread.point(round, points)));
  }

  // `position` says where the table has the point's coordinates.
  SQUALL_INLINE Metric<T> straight_metric(const Thread& thread, int position) const {
    const StraightMap<T>& map = thread.geometry.map;
    if constexpr (Form.faces == 3) return metric_of(map.a, map.b);
    const Vec2<T> at = load_constant(reinterpret_cast<const Vec2<T>*>(tables.operators + position));
    return metric_of(map.along_xi(at.y), map.along_eta(at.x));
  }

  SQUALL_INLINE DenseProducts<T> products() const { return {tables.operators}; }

  const PatchTables<T>& tables;
  Index patch;
};

}  // namespace squall
