// The window of averaging that was open when a solution was written.
#pragma once

#include "run/simulation_view.hpp"

namespace squall {

struct OpenWindow {
  double start;
  double last_sample;
  std::size_t stored_averages;
  std::vector<std::size_t>
      stored_indices;  // Each present average has this index among the stored ones.
};

// Returns the section of /stats that records an open window.
IniSection describe_window(const std::string& section, double start, double last_sample);

// Returns the window that a restart continues, when it is to average `keys` from `start` on, or
// nothing if there are no sums. Sums of other expressions or of another region are refused.
std::optional<OpenWindow> find_open_window(const Section& section, const SimulationView& simulation,
                                           const std::vector<std::string>& keys, double start);

// Returns the error for averages that cannot be continued, with its remedy.
Error cannot_go_on(const Section& section, const std::string& key, std::string_view reason,
                   double time);

}  // namespace squall
