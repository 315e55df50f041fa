// The window of averaging that was open when a solution was written.
#pragma once

#include "run/simulation_view.hpp"

namespace squall {

struct OpenWindow {
  double start;
  double last_sample;
  std::size_t stored_averages;
  std::vector<std::size_t> places;  // of the present averages, among the stored ones
};

// The section of /stats that says so.
IniSection describe_window(const std::string& section, double start, double last_sample);

// For a restart that is to average these keys from `start` on. Empty if there are no sums to go on
// from. Sums of other expressions or of another region are refused.
std::optional<OpenWindow> find_open_window(const Section& section, const SimulationView& simulation,
                                           const std::vector<std::string>& keys, double start);

// The refusal, with its remedy.
Error cannot_go_on(const Section& section, const std::string& key, std::string_view reason,
                   double time);

}  // namespace squall
