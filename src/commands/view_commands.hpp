// squall export, plot, sample and stats, which read solution files.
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

// Several solutions make a series. If the solution and the output are both "-", pairs of them are
// read from `batch`, or else from standard input.
ExitCode export_volume(const ViewFiles& files, const GridOptions& options,
                       const std::filesystem::path& batch);

// `free_stream` holds the primitive variables, or is empty for those of the case.
ExitCode export_boundary(const ViewFiles& files, WallOptions options,
                         const std::vector<double>& free_stream);

// Several solutions make numbered frames, with one range of colours.
ExitCode plot(const ViewFiles& files, const PictureOptions& options);

// The points come from one of a file, a line and a set in the mesh's file.
struct SampleOptions {
  std::filesystem::path points = {};
  int skipped_lines = 0;
  std::vector<double> line = {};  // These are the coordinates of one end, and then of the other.
  int line_points = 101;
  std::string point_set = {};
  std::vector<std::string> fields = {};  // By default, these are the stored ones.
  bool is_conserved = false;             // Otherwise a gas has its primitive variables by default.
  std::string separator = ",";
};

ExitCode sample(const ViewFiles& files, const SampleOptions& options);

ExitCode report_timings(const std::vector<std::filesystem::path>& solutions, ReportFormat format);

}  // namespace squall
