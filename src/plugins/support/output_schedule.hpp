// When a plugin writes its files, and what it calls them.
#pragma once

#include <filesystem>
#include <string>

#include "io/output/outputs.hpp"
#include "settings/time_settings.hpp"

namespace squall {

// Files are due every dt-out from `origin`, also after a restart, which passes over any {n} whose
// file exists.
class OutputSchedule {
 public:
  // Reads dt-out, basedir and basename. Refuses a pattern by which one file would replace the last,
  // unless it has no field at all. `with_ends` adds files at the origin and at the end of the run.
  OutputSchedule(const Section& section, const TimeSettings& time_settings, double origin,
                 bool with_ends, std::optional<double> restart_time);

  double next_time() const { return time_of(next_); }
  bool is_due(double time) const { return time >= next_time() - time_settings_.tolerance(time); }
  void move_on() { ++next_; }

  // Whether no file has been due yet, in this run or those before it.
  bool is_at_first() const { return next_ == 0; }

  std::filesystem::path pattern() const { return with_extension(pattern_); }

  // What the pattern gives for the next file, whether or not it is due.
  std::filesystem::path name(double time) const { return name(time, number_); }

  // The same, or another if that would replace the last one.
  std::filesystem::path take_name(double time, Outputs& outputs);

  // Of the first files, of which there is at least one.
  std::vector<std::filesystem::path> expected_names(Outputs& outputs);

 private:
  double time_of(Index file) const {
    return origin_ + static_cast<double>(first_ + file) * interval_;
  }
  std::filesystem::path name(double time, Index number) const;
  std::filesystem::path with_extension(const std::string& base) const;
  bool has_fields() const;
  bool passes_over_numbers() const { return is_restart_ && name(0, 0) != name(0, 1); }

  // The first files that are due by the end, as a range of their numbers from `next_`.
  Index end_of_first_files() const;
  void require_distinct_names() const;

  const TimeSettings& time_settings_;
  double origin_;
  int first_;
  double interval_;
  std::filesystem::path directory_;
  std::string pattern_;
  bool is_restart_;
  Index next_ = 0;
  Index number_ = 0;
  std::filesystem::path last_;
};

}  // namespace squall
