// What a Case of the public library holds.
#pragma once

#include "api/command.hpp"
#include "api/flow_parts.hpp"
#include "api/instruments.hpp"
#include "api/load_case.hpp"
#include "os/working_folder.hpp"
#include "run/time_loop.hpp"

namespace squall {

struct Case::State::Parts {
  std::weak_ptr<const void> owner;
  PerShape<std::vector<double>> values;
  RunState run;
  Simulation::SharedTuning tuning;
};

struct Case::Parts {
  Parts(const CaseFiles& files, Backend backend, std::optional<int> communicator);
  Parts(const Parts&) = delete;
  Parts& operator=(const Parts&) = delete;
  ~Parts() { last_visit.emplace(folder); }

  // The plugins' paths lead from the folder in which the case was loaded, which the calling program
  // may have left. Collective.
  void in_own_folder(const std::function<void()>& work) const;

  // A case that has ended releases its files, so that another may write them.
  void finish();

  HostSolution make_solution() const;

  // Goes on from another solution or state. Files cannot go back in time, nor on from a run's end.
  void resume(const HostSolution& solution, RunState state, const Simulation::SharedTuning& tuning,
              bool keeps_plugins);

  // Goes on after a change to the problem. A steady run must then converge anew.
  void resume_changed(const HostSolution& solution);

  // The observers stay, since a steady run may still read their gauges.
  void end_plugins();

  std::filesystem::path folder = std::filesystem::current_path();
  std::optional<FolderVisit> last_visit;  // This lasts until the files are closed.
  Stopwatch since_launch;
  Preparation preparation;
  Communicator world;
  Outputs outputs;
  std::unique_ptr<Job> job;
  std::unique_ptr<Simulation> simulation;
  Observers observers;
  const Observers no_observers;
  Outputs no_outputs{{}};
  bool has_ended_plugins = false;
  std::unique_ptr<TimeLoop> loop;
  std::optional<Instruments> instruments;
  Statistics undone{};  // These are the counts that resets have taken back.
  MeshRequest mesh;
  std::shared_ptr<WholeMesh> whole_mesh;
  std::shared_ptr<const void> identity = std::make_shared<char>();
};

}  // namespace squall
