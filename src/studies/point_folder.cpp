#include "studies/point_folder.hpp"

#include "base/text.hpp"
#include "io/output/backups.hpp"
#include "io/pyfr/pyfrs_reader.hpp"

namespace squall {
namespace {

const char* const record_name = "point.ini";

std::vector<Named<double>> stored_coefficients(Config& stats) {
  const std::string prefix = "soln-plugin-fluidforce-";
  std::vector<std::string> sections = stats.sections_starting(prefix);
  std::erase_if(sections, [&](const std::string& name) { return !stats.section(name).has("cl"); });
  std::vector<Named<double>> coefficients;
  for (const std::string& name : sections) {
    const Section section = stats.section(name);
    const std::string boundary = sections.size() > 1 ? name.substr(prefix.size()) + '-' : "";
    for (const char* key : {"cl", "cd", "cm"}) {
      if (section.has(key))
        coefficients.push_back(
            {boundary + key, parse_number<double>(section.text(key)).value_or(NAN)});
    }
  }
  return coefficients;
}

// Returns nothing for a file that no run could restart from.
std::optional<PointSolution> read_point_solution(const std::filesystem::path& path) {
  try {
    const PyfrsReader file(path);
    if (file.prefix() != "soln" ||
        std::any_of(all_shapes.begin(), all_shapes.end(),
                    [&](Shape shape) { return file.block(shape).is_subset; }))
      return std::nullopt;
    Config stats = file.stats();
    return {{std::filesystem::absolute(path), file.time(),
             stats.section("restart").step_count("steps"), stored_coefficients(stats)}};
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace

std::optional<PointRecord> PointFolder::record() const {
  try {
    Config config = Config::load(path_ / record_name);
    const Section point = config.section("point");
    return {{point.text("case"), point.choice("status", point_statuses),
             point.step_count("first-step")}};
  } catch (const Error&) {
    return std::nullopt;
  }
}

void PointFolder::write(const PointRecord& record) const {
  write_lines(path_ / record_name,
              format_ini({{"point",
                           {{"case", record.case_digest},
                            {"status", point_statuses.name_of(record.status)},
                            {"first-step", std::to_string(record.first_step)}}}}));
}

std::optional<PointSolution> PointFolder::latest_solution() const {
  std::optional<PointSolution> latest;
  for (std::filesystem::recursive_directory_iterator entry(path_), end; entry != end; ++entry) {
    if (entry->path().filename().string().starts_with(backup_prefix))
      entry.disable_recursion_pending();
    if (entry->path().extension() != ".pyfrs") continue;
    std::optional<PointSolution> solution = read_point_solution(entry->path());
    if (solution && (!latest || solution->time > latest->time)) latest = std::move(solution);
  }
  return latest;
}

}  // namespace squall
