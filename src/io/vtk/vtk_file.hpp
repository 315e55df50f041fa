// VTK's XML files, with their arrays appended as raw bytes.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <variant>
#include <vector>

namespace squall {

struct VtkArray {
  using Values = std::variant<std::vector<float>, std::vector<double>, std::vector<std::uint8_t>,
                              std::vector<std::int32_t>, std::vector<std::int64_t>>;

  std::string name;
  int components;
  Values values;
};

struct VtkGrid {
  double time = 0;
  std::size_t point_count = 0;
  std::size_t cell_count = 0;
  std::vector<VtkArray> points;  // This holds one array, of the positions.
  std::vector<VtkArray> cells;   // These are the connectivity, offsets and types.
  std::vector<VtkArray> cell_data;
  std::vector<VtkArray> point_data;
};

// Writes a .vtu file, or a .pvtu file whose one piece is a .vtu file beside it.
void write_vtk(const std::filesystem::path& path, const VtkGrid& grid);
std::filesystem::path vtk_piece(const std::filesystem::path& path);

// Writes a .pvd file. The names are of files beside it, and must be as xml_text gives them.
void write_vtk_series(const std::filesystem::path& path,
                      const std::vector<std::pair<double, std::string>>& times_and_names);

}  // namespace squall
