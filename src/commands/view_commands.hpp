// squall export, plot and stats, which read solution files.
#pragma once

#include "io/output/outputs.hpp"
#include "post/flow_grid.hpp"
#include "post/picture.hpp"
#include "post/wall_profile.hpp"
#include "squall/squall.hpp"

namespace squall {

struct ViewFiles {
  std::filesystem::path mesh;
  std::vector<std::filesystem::path> solutions;
  std::filesystem::path output;
  bool force = false;
  bool overwrite = false;
};

OutputRules output_rules(const ViewFiles& files);

// Refuses any other extension, so that a forgotten argument cannot overwrite a solution.
void require_extension(const std::filesystem::path& output,
                       const std::vector<std::string>& extensions);

// Reads the mesh with the solution's settings, which decide which periodic curves are joined.
Mesh mesh_of(const std::filesystem::path& mesh, const PyfrsReader& solution);

// Several solutions make a series. If the solution and the output are both "-", pairs of them are
// read from `batch`, or else from standard input.
ExitCode export_volume(const ViewFiles& files, const GridOptions& options,
                       const std::filesystem::path& batch);

// `export_boundary` and `plot` take one solution.
ExitCode export_boundary(const ViewFiles& files, const ProfileOptions& options);
ExitCode plot(const ViewFiles& files, const PictureOptions& options);

ExitCode report_timings(const std::vector<std::filesystem::path>& solutions, ReportFormat format);

}  // namespace squall
