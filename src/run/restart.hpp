// How a solution file holds the state of a run, and how a run restarts from one.
#pragma once

#include "config/meaning.hpp"
#include "discretisation/host_solution.hpp"
#include "integrators/run_state.hpp"
#include "io/pyfr/pyfrs_reader.hpp"
#include "io/pyfr/pyfrs_writer.hpp"
#include "parallel/row_stream.hpp"

namespace squall {

// An array is stored as the datasets /restart/<name>-<shape>, each [element][value].
struct ElementArray {
  std::string name;
  ElementValues values;
  PerShape<std::size_t> widths = for_every_shape<std::size_t>(1);
  const PerShape<RowOrder>* rows = nullptr;  // Null stands for the whole mesh.

  std::string path(Shape shape) const {
    return fmt::format("restart/{}-{}", name, shape_name(shape));
  }
};

// A file holds this data besides the solution, so that a run can resume from it exactly.
struct RestartData {
  Ini stats = {};
  std::vector<SmallArray> small = {};
  std::vector<ElementArray> by_element = {};
};

RestartData restart_data(const RunState& state, const Settings& settings, const MeshPart& mesh);

MassFlowStates stored_mass_flows(const Hdf5Reader& file,
                                 const std::vector<std::string>& boundaries);

// Reads a solution file for a restart. No call is collective, or leaves the file open.
class Restart {
 public:
  // With `force`, the mesh need only have as many elements as the solution. That mesh is the run's,
  // unless `old_mesh` names another.
  Restart(const std::filesystem::path& path, bool force, std::filesystem::path old_mesh = {});

  const std::filesystem::path& path() const { return path_; }
  const std::filesystem::path& old_mesh() const { return old_mesh_; }
  double time() const { return time_; }
  const std::vector<std::string>& config_history() const { return config_history_; }

  // Reads the solution, and interpolates it if the file has another mesh, order or points.
  void fill(HostSolution& host_solution, const Discretisation& discretisation) const;

  // Returns how many of the rank's solution points `fill` has found to lie outside the old mesh.
  Index points_outside() const { return points_outside_; }

  bool is_interpolated(const Discretisation& discretisation) const;

  // Returns the stored state of the run, without whatever the new settings have made invalid.
  RunState state(Config& config, const Settings& settings, const Discretisation& discretisation,
                 const std::vector<MassFlowBc>& mass_flow_bcs) const;

  // Returns whether `keys`, or by default the whole section, meant the same in the file's run.
  bool keeps(const Meanings& now, const std::string& section,
             const std::vector<std::string>& keys = {}) const;
  const Meanings& meanings() const { return meanings_; }

  // Fills `array` for the elements at `rows`. Returns false unless the file has all `counts` rows.
  bool read(ElementArray& array, const ElementLists& rows, const PerShape<int>& counts) const;

  // Reads `fields` fields at the solution points as `read` does, and interpolates as `fill` does.
  bool read_fields(ElementArray& array, std::size_t fields, const PerShape<RowOrder>& rows,
                   const Discretisation& discretisation) const;

  Section settings(const std::string& name) const { return config_.section(name); }
  Section stats(const std::string& name) const { return stats_.section(name); }

 private:
  Restart(std::filesystem::path path, bool force, std::filesystem::path old_mesh,
          const PyfrsReader& file);

  // Returns whether dU/dt is the same function of the solution as in the file's run.
  bool keeps_problem(const Config& config, const Meanings& now) const;

  std::filesystem::path path_;
  bool force_;
  std::filesystem::path old_mesh_;
  mutable Index points_outside_ = 0;
  double time_;
  std::vector<std::string> config_history_;
  mutable Config config_;  // Reading a Config records which keys were asked for.
  Meanings meanings_;
  mutable Config stats_;
};

}  // namespace squall
