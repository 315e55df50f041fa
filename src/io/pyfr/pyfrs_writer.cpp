#include "io/pyfr/pyfrs_writer.hpp"

#include <fmt/format.h>

namespace squall {

void write_points(Hdf5Writer& file, const std::string& path, Shape shape,
                  std::span<const Point> points) {
  const int dimensions = dimensions_of(shape);
  file.write_attribute(path, "pts", {Hdf5Type::float64},
                       {points.size(), static_cast<std::size_t>(dimensions)},
                       coordinates(points, dimensions).data());
}

PyfrsWriter::PyfrsWriter(const Destination& target, const SolutionHeader& header)
    : pending_(target),
      file_(pending_.path(), target.path.string()),
      stem_(fmt::format("{}/p{}-", header.prefix, header.order)) {
  const std::int64_t version = 1;
  file_.write_array("version", {Hdf5Type::int64}, {}, &version);
  file_.write_text("creator", header.creator);
  file_.write_text("mesh-uuid", header.mesh_uuid);
  file_.write_text("config", header.configs.back());
  for (std::size_t i = 0; i < header.configs.size(); ++i)
    file_.write_text(fmt::format("config-{}", i), header.configs[i]);
  file_.write_text("stats", header.stats);
  for (const auto& [name, type, extents, bytes] : header.extras)
    file_.write_array(name, type, extents, bytes.data());

  for (const Shape shape : all_shapes) {
    const auto& [count, points, subset] = header.blocks[shape];
    const auto elements = static_cast<std::size_t>(count);
    if (elements == 0) continue;
    file_.create_array(dataset(shape),
                       {header.single_precision ? Hdf5Type::float32 : Hdf5Type::float64},
                       {elements, header.fields, points.size()});
    write_points(file_, dataset(shape), shape, points);
    file_.create_array(dataset(shape) + "-parts", {Hdf5Type::int32}, {elements});
    if (subset.empty()) continue;
    file_.write_array(dataset(shape) + "-idxs", {Hdf5Type::int64}, {elements}, subset.data());
  }
}

void PyfrsWriter::write_rows(Shape shape, std::size_t first, std::span<const int> ranks,
                             const void* rows) {
  file_.write_rows(dataset(shape), first, ranks.size(), rows);
  file_.write_rows(dataset(shape) + "-parts", first, ranks.size(), ranks.data());
}

void PyfrsWriter::commit() {
  file_.close();
  pending_.commit();
}

std::string PyfrsWriter::dataset(Shape shape) const {
  return stem_ + std::string(shape_name(shape));
}

}  // namespace squall
