// What a run prints before and after it steps.
#pragma once

#include "run/simulation.hpp"

namespace squall {

// A line of a report.
std::string labelled(std::string_view label, const std::string& text);

std::string describe_case(const Simulation& simulation);

// These two are collective.
void print_banner(const Simulation& simulation);
void print_summary(const Simulation& simulation, bool is_done);

}  // namespace squall
