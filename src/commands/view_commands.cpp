#include "commands/view_commands.hpp"

#include <fmt/ranges.h>

#include "api/command.hpp"
#include "base/log.hpp"
#include "base/ranges.hpp"
#include "base/text.hpp"
#include "io/vtk/xml_writer.hpp"
#include "os/child_process.hpp"
#include "os/pending_file.hpp"
#include "os/text_file.hpp"
#include "studies/timings.hpp"

namespace squall {
namespace {

struct Conversion {
  std::filesystem::path solution;
  std::filesystem::path output;
};

std::vector<Conversion> read_batch(const std::filesystem::path& path) {
  std::vector<Conversion> pairs;
  int number = 0;
  for (const std::string& line : split(read_text_file(path, 1 << 26), '\n')) {
    ++number;
    try {
      const std::vector<std::string> words = split_words(line);
      if (words.empty()) continue;
      if (words.size() != 2) throw std::invalid_argument("expected a solution and a file to write");
      pairs.push_back({words[0], words[1]});
    } catch (const std::invalid_argument& problem) {
      throw bad_input("{}:{}: {}", path.string(), number, problem.what());
    }
    require_extension(pairs.back().output, {".vtu", ".pvtu"});
  }
  if (pairs.empty()) throw bad_input("{} names no solutions", path.string());
  return pairs;
}

std::vector<Conversion> number_by_time(const ViewFiles& files, std::string_view extension) {
  std::multimap<double, std::filesystem::path> by_time;
  for (const std::filesystem::path& solution : files.solutions)
    by_time.emplace(PyfrsReader(solution).time(), solution);
  std::vector<Conversion> series;
  for (const auto& [time, solution] : by_time) {
    series.push_back(
        {solution, files.output.parent_path() / fmt::format("{}-{:04d}{}",
                                                            xml_text(files.output.stem().string()),
                                                            series.size(), extension)});
  }
  return series;
}

}  // namespace

OutputRules output_rules(const ViewFiles& files) {
  OutputRules rules{files.solutions, files.overwrite};
  rules.inputs.push_back(files.mesh);
  return rules;
}

void require_extension(const std::filesystem::path& output,
                       const std::vector<std::string>& extensions) {
  if (contains(extensions, output.extension().string())) return;
  throw bad_input("the name of the file to write, '{}', must end in {}", output.string(),
                  fmt::join(extensions, " or "));
}

ExitCode export_volume(const ViewFiles& files, const GridOptions& options,
                       const std::filesystem::path& batch) {
  return run_alone([&] {
    const bool is_batch = files.output == "-" && files.solutions == std::vector{files.output};
    if (!is_batch && !batch.empty())
      throw bad_input("with -b, give - - for the solution and the file to write");
    if (!is_batch) require_extension(files.output, {".vtu", ".pvtu", ".pvd"});
    const bool is_series = files.solutions.size() > 1 || files.output.extension() == ".pvd";
    std::vector<Conversion> conversions{{files.solutions.front(), files.output}};
    if (is_batch) conversions = read_batch(batch.empty() || batch == "-" ? "/dev/stdin" : batch);
    if (is_series) conversions = number_by_time(files, ".vtu");

    const auto index = std::filesystem::path(files.output).replace_extension(".pvd");
    // The solutions need not be listed as inputs, since their kind of file protects them.
    Outputs outputs({.inputs = {files.mesh, batch}});
    if (is_series) outputs.claim(index, FileKind::vtk);
    for (const Conversion& conversion : conversions) {
      outputs.claim(conversion.output, FileKind::vtk);
      if (conversion.output.extension() == ".pvtu")
        outputs.claim(vtk_piece(conversion.output), FileKind::vtk);
    }
    outputs.open();

    const Mesh mesh = mesh_of(files.mesh, PyfrsReader(conversions.front().solution));
    std::vector<std::pair<double, std::string>> written;
    for (const auto& [solution, output] : conversions) {
      const StoredFlow flow(mesh, PyfrsReader(solution), files.force);
      write_vtk(output, volume_grid(flow, options));
      written.emplace_back(flow.time(), output.filename());
    }
    if (!is_series) return;
    write_vtk_series(index, written);
    log::info(
        fmt::format("{} is a series of {}.", index.string(), counted(std::ssize(written), "file")));
  });
}

ExitCode plot(const ViewFiles& files, const PictureOptions& options) {
  return run_alone([&] {
    require_extension(files.output, {".png"});
    Outputs outputs(output_rules(files));
    std::vector<Conversion> frames{{files.solutions.front(), files.output}};
    if (files.solutions.size() > 1) frames = number_by_time(files, ".png");
    for (const Conversion& frame : frames) outputs.claim(frame.output, FileKind::picture);
    outputs.open();
    const Mesh mesh = mesh_of(files.mesh, PyfrsReader(frames.front().solution));
    const auto flow_of = [&](const Conversion& frame) {
      return StoredFlow(mesh, PyfrsReader(frame.solution), files.force);
    };
    PictureOptions shared = options;
    if (frames.size() > 1 && !options.range) {
      for (const Conversion& frame : frames) {
        const std::array own = colour_range(flow_of(frame), options);
        const auto [low, high] = shared.range.value_or(own);
        shared.range = {std::min(low, own[0]), std::max(high, own[1])};
      }
    }
    for (const Conversion& frame : frames)
      draw_picture(flow_of(frame), shared).write_png(frame.output);
    if (frames.size() > 1)
      log::info(fmt::format("The frames are {} to {}.", frames.front().output.string(),
                            frames.back().output.string()));
  });
}

ExitCode report_timings(const std::vector<std::filesystem::path>& solutions, ReportFormat format) {
  if (format != ReportFormat::text) log::keep_output_for_results();
  return run_alone([&] { log::result(as_format(format, tabulate_timings(solutions))); });
}

}  // namespace squall
