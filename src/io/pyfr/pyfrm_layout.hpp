// The records of a .pyfrm mesh, as PyFR 3.1 has them.
#pragma once

#include <fmt/format.h>

#include "element/shape.hpp"
#include "io/hdf5/type.hpp"

namespace squall::pyfrm {

inline constexpr int max_order = 5;

inline Hdf5Type node_record(std::size_t dimensions) {
  return {Hdf5Type::record,
          {},
          0,
          {{Hdf5Type::float64, "location", dimensions}, {Hdf5Type::uint16, "valency"}}};
}

// A face holds an index into the codec, and the neighbouring element or -1.
inline Hdf5Type face_record() {
  return {Hdf5Type::record, {}, 0, {{Hdf5Type::int16, "cidx"}, {Hdf5Type::int64, "off"}}};
}

inline Hdf5Type element_record(Shape shape, int order) {
  return {Hdf5Type::record,
          {},
          0,
          {{Hdf5Type::int64, "nodes", static_cast<std::size_t>(point_count(shape, order))},
           {Hdf5Type::boolean, "curved"},
           {Hdf5Type::record, "faces", static_cast<std::size_t>(face_count(shape)),
            face_record().members}}};
}

// A sample holds a point's position, its element, and its reference coordinates in that element.
inline Hdf5Type sample_record(std::size_t dimensions) {
  return {Hdf5Type::record,
          {},
          0,
          {{Hdf5Type::float64, "ploc", dimensions},
           {Hdf5Type::int16, "cidx"},
           {Hdf5Type::int64, "eidx"},
           {Hdf5Type::float64, "tloc", dimensions}}};
}

// The codec is the file's list of element types, faces and boundaries. Its entries are spelt by
// elements_path, face_code and boundary_prefix.
inline std::string elements_path(Shape shape) {
  return fmt::format("eles/{}", shape_name(shape));
}
inline std::string face_code(Shape shape, int face) {
  return fmt::format("{}/{}", elements_path(shape), face);
}
inline constexpr std::string_view boundary_prefix = "bc/";

inline std::string partitioning_path(const std::string& name) {
  return "partitionings/" + name;
}

}  // namespace squall::pyfrm
