#include "plugins/support/output_schedule.hpp"

#include "base/text.hpp"
#include "io/output/name_pattern.hpp"

namespace squall {
namespace {

const std::string extension = ".pyfrs";
constexpr Index max_names_checked = 10000;

std::filesystem::path expand_home(const std::string& directory) {
  const std::optional<std::string> home = environment_variable("HOME");
  if (home && (directory == "~" || directory.starts_with("~/"))) return *home + directory.substr(1);
  return directory;
}

}  // namespace

OutputSchedule::OutputSchedule(const Section& section, const TimeSettings& time_settings,
                               double origin, bool with_ends, std::optional<double> restart_time)
    : time_settings_(time_settings),
      origin_(origin),
      first_(with_ends ? 0 : 1),
      interval_(section.positive_real("dt-out")),
      directory_(expand_home(section.text("basedir", "."))),
      pattern_(section.text("basename")),
      is_restart_(restart_time.has_value()) {
  if (interval_ <= 2 * time_settings.tolerance(origin)) {
    throw section.error("dt-out", fmt::format("{} is too small to tell times apart", interval_));
  }
  if (pattern_.empty()) throw section.error("basename", "is empty");
  if (restart_time) {
    next_ = std::max<Index>(static_cast<Index>((*restart_time - origin) / interval_) - first_, 0);
    while (is_due(*restart_time)) ++next_;
    number_ = next_;
  }
  section.parse("basename", [&](const std::string& /*pattern*/) { require_distinct_names(); });
}

bool OutputSchedule::has_fields() const {
  return format_name(pattern_, 0, 0) != format_name(pattern_, 1, 1);
}

Index OutputSchedule::end_of_first_files() const {
  Index file = next_;
  while (file < next_ + max_names_checked &&
         time_of(file) <= time_settings_.end + time_settings_.tolerance(time_settings_.end))
    ++file;
  return file;
}

void OutputSchedule::require_distinct_names() const {
  std::filesystem::path previous = name(next_time(), next_);
  const Index end = has_fields() ? end_of_first_files() : 0;
  for (Index file = next_ + 1; file < end; ++file) {
    const std::filesystem::path current = name(time_of(file), file);
    if (std::exchange(previous, current) != current) continue;
    throw std::invalid_argument(
        fmt::format("the files for t = {:.9g} and {:.9g} would both be {}; give {{t}} more digits, "
                    "or use {{n}}",
                    time_of(file - 1), time_of(file), previous.string()));
  }
}

std::filesystem::path OutputSchedule::take_name(double time, Outputs& outputs) {
  while (skips_existing_numbers() && outputs.has_file(name(time))) ++number_;
  std::filesystem::path path = name(time);
  // The end may be so near a file's time that their names agree.
  if (std::exchange(last_, path) == path && has_fields())
    path.replace_filename(fmt::format("{}-{}{}", path.stem().string(), number_, extension));
  ++number_;
  return path;
}

std::vector<std::filesystem::path> OutputSchedule::expected_names(Outputs& outputs) {
  if (skips_existing_numbers()) {
    while (outputs.has_file(name(next_time()))) ++number_;
    return {name(next_time())};
  }
  std::vector<std::filesystem::path> names;
  const Index end = end_of_first_files();
  for (Index file = next_; file < end; ++file) names.push_back(name(time_of(file), file));
  const double tend = time_settings_.end;
  const bool ends_between =
      time_of(end - 1) < tend - time_settings_.tolerance(tend) && time_of(end) > tend;
  if (names.empty() || (first_ == 0 && ends_between)) names.push_back(name(tend, end));
  return names;
}

std::filesystem::path OutputSchedule::name(double time, Index number) const {
  return with_extension(format_name(pattern_, time, number));
}

std::filesystem::path OutputSchedule::with_extension(const std::string& base) const {
  return directory_ / (base.ends_with(extension) ? base : base + extension);
}

}  // namespace squall
