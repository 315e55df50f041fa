// When a plugin writes its files, and what it calls them.
#pragma once

#include <filesystem>
#include <string>

#include "solver/settings.hpp"

namespace squall {

// File n is due at origin + (first + n) dt-out.
class OutputSchedule {
 public:
  // Reads dt-out, basedir and basename. Refuses a pattern by which one file would replace the last.
  OutputSchedule(const Section& section, const TimeSettings& clock, double origin, int first);

  double next_time() const { return time_of(next_); }
  bool is_due(double time) const;

  // The name of the next file, whether or not it is due.
  std::filesystem::path take(double time);

  // Makes the directory, and checks that files can be written there.
  void prepare_directory() const;

 private:
  double time_of(Index file) const {
    return origin_ + static_cast<double>(first_ + file) * interval_;
  }
  std::filesystem::path name(double time, Index file) const;

  double tolerance_;
  double origin_;
  int first_;
  double interval_;
  std::filesystem::path directory_;
  std::string pattern_;
  Index next_ = 0;
  std::filesystem::path last_;
};

}  // namespace squall
