// Turns a case's files into a simulation that has not started.
#pragma once

#include "io/output/outputs.hpp"
#include "run/simulation.hpp"

namespace squall {

// Loads the .ini file, or else the settings in the solution.
Config load_config(const CaseFiles& files);

// Loads the .ini file, or else gives no settings at all.
Config load_optional_config(const CaseFiles& files);

OutputRules output_rules(const CaseFiles& files);

MeshRequest mesh_request(const CaseFiles& files, const Config& config, int order);

// Reads the settings and any restart, and distributes the mesh. Collective.
std::unique_ptr<Simulation> load_case(const Job& job, Config& config, const CaseFiles& files,
                                      Stopwatch since_launch);

}  // namespace squall
