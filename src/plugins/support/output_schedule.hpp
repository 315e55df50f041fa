// When a plugin writes its files, and what it calls them.
#pragma once

#include <filesystem>
#include <string>

#include "io/output/outputs.hpp"
#include "settings/time_settings.hpp"

namespace squall {

// Files are due every dt-out from `origin`, also after a restart, which skips any {n} whose file
// exists.
class OutputSchedule {
 public:
  // Reads dt-out, basedir and basename. Refuses a pattern by which one file would replace the last,
  // unless it has no field at all. `with_ends` adds files at the origin and at the end of the run.
  OutputSchedule(const Section& section, const TimeSettings& time_settings, double origin,
                 bool with_ends, std::optional<double> restart_time);

  double next_time() const { return time_of(next_); }
  bool is_due(double time) const { return time >= next_time() - time_settings_.tolerance(time); }
  void move_on() { ++next_; }

  // Returns whether no file has been due yet, in this run or those before it.
  bool is_at_first() const { return next_ == 0; }

  std::filesystem::path pattern() const { return with_extension(pattern_); }

  // Returns the name that the pattern gives the next file, whether or not it is due.
  std::filesystem::path name(double time) const { return name(time, number_); }

  // Returns the next file's name, altered if it repeats the last, and uses up its number.
  std::filesystem::path take_name(double time, Outputs& outputs);

  // Returns the names of the first files to come, and always at least one.
  std::vector<std::filesystem::path> expected_names(Outputs& outputs);

 private:
  double time_of(Index file) const {
    return origin_ + static_cast<double>(first_ + file) * interval_;
  }
  std::filesystem::path name(double time, Index number) const;
  std::filesystem::path with_extension(const std::string& base) const;
  bool has_fields() const;
  bool skips_existing_numbers() const { return is_restart_ && name(0, 0) != name(0, 1); }

  // Returns the end of the range of files from `next_` that are due by tend, capped in length.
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
