#include "io/vtk/vtk_file.hpp"

#include <fmt/format.h>

#include <array>
#include <bit>
#include <span>

#include "io/vtk/xml_writer.hpp"
#include "os/pending_file.hpp"

namespace squall {
namespace {

// The version is 1.0: later ones only reorder two edges of a hexahedron, and meshio refuses them.
void open_vtk(XmlWriter& xml, const char* type) {
  static_assert(std::endian::native == std::endian::little);
  xml.open("VTKFile", {{"type", type},
                       {"version", "1.0"},
                       {"byte_order", "LittleEndian"},
                       {"header_type", "UInt64"}});
}

XmlWriter::Attributes array_attributes(const VtkArray& array) {
  constexpr std::array types{"Float32", "Float64", "UInt8", "Int32", "Int64"};
  return {{"Name", array.name},
          {"type", types[array.values.index()]},
          {"NumberOfComponents", fmt::to_string(array.components)}};
}

void write_vtu(std::FILE* file, const VtkGrid& grid) {
  XmlWriter xml(file);
  open_vtk(xml, "UnstructuredGrid");
  xml.open("UnstructuredGrid");
  xml.open("FieldData");
  xml.add(
      "DataArray",
      {{"Name", "TimeValue"}, {"type", "Float64"}, {"NumberOfTuples", "1"}, {"format", "ascii"}},
      fmt::to_string(grid.time));
  xml.close();

  xml.open("Piece", {{"NumberOfPoints", fmt::to_string(grid.point_count)},
                     {"NumberOfCells", fmt::to_string(grid.cell_count)}});
  std::vector<std::span<const std::byte>> appended;
  std::size_t offset = 0;
  for (const auto& [name, arrays] : {std::pair{"Points", &grid.points},
                                     {"Cells", &grid.cells},
                                     {"CellData", &grid.cell_data},
                                     {"PointData", &grid.point_data}}) {
    xml.open(name);
    for (const VtkArray& array : *arrays) {
      XmlWriter::Attributes attributes = array_attributes(array);
      attributes.insert(attributes.end(),
                        {{"format", "appended"}, {"offset", fmt::to_string(offset)}});
      xml.add("DataArray", attributes);
      appended.push_back(std::visit(
          [](const auto& values) { return std::as_bytes(std::span(values)); }, array.values));
      offset += sizeof(std::uint64_t) + appended.back().size();
    }
    xml.close();
  }
  xml.close();
  xml.close();

  xml.open("AppendedData", {{"encoding", "raw"}});
  xml.markup("\n_");
  for (const std::span<const std::byte> bytes : appended) {
    const std::uint64_t size = bytes.size();
    std::fwrite(&size, sizeof(size), 1, file);
    std::fwrite(bytes.data(), 1, size, file);
  }
  xml.markup("\n");
  xml.close();
  xml.close();
}

void write_pvtu(std::FILE* file, const VtkGrid& grid, const std::string& piece) {
  XmlWriter xml(file);
  open_vtk(xml, "PUnstructuredGrid");
  xml.open("PUnstructuredGrid");
  for (const auto& [name, arrays] : {std::pair{"PPoints", &grid.points},
                                     {"PCellData", &grid.cell_data},
                                     {"PPointData", &grid.point_data}}) {
    xml.open(name);
    for (const VtkArray& array : *arrays) xml.add("PDataArray", array_attributes(array));
    xml.close();
  }
  xml.add("Piece", {{"Source", piece}});
  xml.close();
  xml.close();
}

}  // namespace

std::filesystem::path vtk_piece(const std::filesystem::path& path) {
  return path.parent_path() / (xml_text(path.stem().string()) + "_p0.vtu");
}

void write_vtk(const std::filesystem::path& path, const VtkGrid& grid) {
  if (path.extension() != ".pvtu")
    return write_file(path, [&](std::FILE* file) { write_vtu(file, grid); });
  const std::string piece = vtk_piece(path).filename();
  write_file(vtk_piece(path), [&](std::FILE* file) { write_vtu(file, grid); });
  write_file(path, [&](std::FILE* file) { write_pvtu(file, grid, piece); });
}

void write_vtk_series(const std::filesystem::path& path,
                      const std::vector<std::pair<double, std::string>>& times_and_names) {
  write_file(path, [&](std::FILE* file) {
    XmlWriter xml(file);
    open_vtk(xml, "Collection");
    xml.open("Collection");
    for (const auto& [time, name] : times_and_names)
      xml.add("DataSet", {{"timestep", fmt::to_string(time)}, {"file", name}});
    xml.close();
    xml.close();
  });
}

}  // namespace squall
