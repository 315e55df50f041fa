// What a run prints before and after it steps.
#pragma once

#include "run/simulation.hpp"

namespace squall {

// Returns a line of a report, with `label` in its first column.
std::string labelled(std::string_view label, const std::string& text);

std::string describe_case(const Simulation& simulation);

// Printing the banner or the summary is collective.
void print_banner(const Simulation& simulation);
void print_summary(const Simulation& simulation, bool is_done);

}  // namespace squall
