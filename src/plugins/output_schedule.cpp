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
                               int first, const std::optional<Restart>& restart)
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
  if (restart) {
    input_ = restart->path();
    next_ = std::max<Index>(static_cast<Index>((restart->time() - origin) / interval_) - first, 0);
    while (is_due(restart->time())) ++next_;
    number_ = next_;
  }
  section.parse("basename",
                [&](const std::string& /*pattern*/) { require_distinct_names(clock.end); });
}

void OutputSchedule::require_distinct_names(double end) const {
  std::filesystem::path previous = name(next_time(), next_);
  for (Index file = next_ + 1;
       file < next_ + most_names_checked && time_of(file) <= end + tolerance_; ++file) {
    const std::filesystem::path current = name(time_of(file), file);
    if (std::exchange(previous, current) != current) continue;
    throw std::invalid_argument(
        fmt::format("the files for t = {:.9g} and {:.9g} would both be {}; give {{t}} more digits, "
                    "or use {{n}}",
                    time_of(file - 1), time_of(file), previous.string()));
  }
}

std::filesystem::path OutputSchedule::take_name(double time) {
  std::error_code ignored;
  const bool has_number = name(time, 0) != name(time, 1);
  while (input_ && has_number && std::filesystem::exists(name(time), ignored)) ++number_;
  std::filesystem::path path = name(time);
  // The end, or the start of a restart, may be so near a file's time that their names agree.
  if (std::exchange(last_, path) == path ||
      (input_ && std::filesystem::equivalent(path, *input_, ignored))) {
    const std::string stem = path.stem().string();
    for (Index suffix = number_;
         suffix == number_ || (input_ && std::filesystem::equivalent(path, *input_, ignored));
         ++suffix) {
      path.replace_filename(fmt::format("{}-{}{}", stem, suffix, extension));
    }
  }
  ++number_;
  return path;
}

void OutputSchedule::prepare_directory() const {
  const std::filesystem::path directory = name(next_time()).parent_path() / ".";
  std::error_code error;
  std::filesystem::create_directories(directory, error);
  if (error || access(directory.c_str(), W_OK) != 0) {
    throw bad_environment("cannot write solution files in {}: {}", directory.parent_path().string(),
                          error ? error.message() : std::strerror(errno));
  }
}

std::filesystem::path OutputSchedule::name(double time, Index number) const {
  const std::string base = format_name(pattern_, time, number);
  return directory_ / (base.ends_with(extension) ? base : base + extension);
}

}  // namespace squall
