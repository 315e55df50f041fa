// When a plugin writes its files, and what it calls them.
#pragma once

#include <filesystem>
#include <string>

#include "solver/restart.hpp"

namespace squall {

// File n is due at origin + (first + n) dt-out, also after a restart. That never replaces the file
// that it started from, and passes over any {n} whose file exists.
class OutputSchedule {
 public:
  // Reads dt-out, basedir and basename. Refuses a pattern by which one file would replace the last.
  OutputSchedule(const Section& section, const TimeSettings& clock, double origin, int first,
                 const std::optional<Restart>& restart);

  double next_time() const { return time_of(next_); }
  bool is_due(double time) const { return time >= next_time() - tolerance_; }
  void move_on() { ++next_; }

  // What the pattern gives for the next file, whether or not it is due.
  std::filesystem::path name(double time) const { return name(time, number_); }

  // The same, or another if that would replace a file that must stay.
  std::filesystem::path take_name(double time);

  // Makes the directory, and checks that files can be written there.
  void prepare_directory() const;

 private:
  double time_of(Index file) const {
    return origin_ + static_cast<double>(first_ + file) * interval_;
  }
  std::filesystem::path name(double time, Index number) const;
  void require_distinct_names(double end) const;

  double tolerance_;
  double origin_;
  int first_;
  double interval_;
  std::filesystem::path directory_;
  std::string pattern_;
  std::optional<std::filesystem::path> input_;
  Index next_ = 0;
  Index number_ = 0;
  std::filesystem::path last_;
};

}  // namespace squall
