#include "plugins/output_schedule.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "base/text.hpp"
#include "io/name_pattern.hpp"

namespace squall {
namespace {

const std::string extension = ".pyfrs";
constexpr Index most_names_checked = 10000;

std::filesystem::path expand_home(const std::string& directory) {
  const std::optional<std::string> home = environment_variable("HOME");
  if (home && (directory == "~" || directory.starts_with("~/"))) return *home + directory.substr(1);
  return directory;
}

}  // namespace

OutputSchedule::OutputSchedule(const Section& section, const TimeSettings& clock, double origin,
                               int first)
    : tolerance_(clock.tolerance()),
      origin_(origin),
      first_(first),
      interval_(section.positive_real("dt-out")),
      directory_(expand_home(section.text("basedir", "."))),
      pattern_(section.text("basename")) {
  if (interval_ <= 2 * clock.tolerance()) {
    throw section.error("dt-out", fmt::format("{} is too small to tell times apart", interval_));
  }
  if (pattern_.empty()) throw section.error("basename", "is empty");
  try {
    std::filesystem::path previous = name(time_of(0), 0);
    for (Index file = 1; file < most_names_checked; ++file) {
      if (time_of(file) > clock.end + clock.tolerance()) break;
      const std::filesystem::path current = name(time_of(file), file);
      if (std::exchange(previous, current) != current) continue;
      throw section.error("basename",
                          fmt::format("the files for t = {:.9g} and {:.9g} would both "
                                      "be {}; give {{t}} more digits, or use {{n}}",
                                      time_of(file - 1), time_of(file), previous.string()));
    }
  } catch (const std::invalid_argument& problem) {
    throw section.error("basename", problem.what());
  }
}

bool OutputSchedule::is_due(double time) const {
  return time >= next_time() - tolerance_;
}

std::filesystem::path OutputSchedule::take(double time) {
  std::filesystem::path path = name(time, next_++);
  if (std::exchange(last_, path) ==
      path) {  // the end is so near the last file that their names agree
    path.replace_filename(fmt::format("{}-{}{}", path.stem().string(), next_ - 1, extension));
  }
  return path;
}

void OutputSchedule::prepare_directory() const {
  const std::filesystem::path directory = name(time_of(0), 0).parent_path() / ".";
  std::error_code error;
  std::filesystem::create_directories(directory, error);
  if (error || access(directory.c_str(), W_OK) != 0) {
    throw bad_environment("cannot write solution files in {}: {}", directory.parent_path().string(),
                          error ? error.message() : std::strerror(errno));
  }
}

std::filesystem::path OutputSchedule::name(double time, Index file) const {
  const std::string base = format_name(pattern_, time, file);
  return directory_ / (base.ends_with(extension) ? base : base + extension);
}

}  // namespace squall
