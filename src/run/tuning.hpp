// The constants that a run may change between steps: those of its boundaries and its source.
#pragma once

#include "settings/boundary_settings.hpp"

namespace squall {

struct Tuning {
  std::map<std::string, std::string> constants;  // These are as written in [constants].
  std::vector<BoundaryCondition> conditions;
  std::optional<Program> source;
};

// Refuses a constant that does not exist, is no plain number, or also sets something that is fixed.
void require_tunable(Config& config, const std::string& constant, const Settings& settings);

// Reads the tuning that the configuration has now.
Tuning read_tuning(Config& config, const MeshPart& mesh, const Settings& settings);

}  // namespace squall
