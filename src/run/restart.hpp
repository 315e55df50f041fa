// How a solution file holds the state of a run, and how a run is taken up from one.
#pragma once

#include "config/meaning.hpp"
#include "discretisation/host_solution.hpp"
#include "integrators/run_state.hpp"
#include "io/pyfr/pyfrs_reader.hpp"
#include "io/pyfr/pyfrs_writer.hpp"
#include "parallel/row_stream.hpp"

namespace squall {

// The datasets /restart/<name>-<shape>, of [element][value].
struct ElementArray {
  std::string name;
  ElementValues values;
  PerShape<std::size_t> widths = {{1, 1}};
  const PerShape<RowOrder>* rows = nullptr;  // null for the whole mesh

  std::string path(Shape shape) const {
    return fmt::format("restart/{}-{}", name, shape_name(shape));
  }
};

// What a file holds so that a run can go on from it exactly.
struct RestartData {
  Ini stats = {};
  std::vector<SmallArray> small = {};
  std::vector<ElementArray> by_element = {};
};

RestartData restart_data(const RunState& state, const Settings& settings, const MeshPart& mesh);

// Nothing here is collective, and the file is open only during a call.
class Restart {
 public:
  // With `force`, the mesh need only have as many elements as the solution.
  Restart(const std::filesystem::path& path, bool force);

  const std::filesystem::path& path() const { return path_; }
  double time() const { return time_; }
  const std::vector<std::string>& config_history() const { return config_history_; }

  // Interpolates, if the file has another order or other points.
  void fill(HostSolution& host_solution, const Discretisation& discretisation) const;

  bool is_interpolated(const Discretisation& discretisation) const;

  // Leaves out whatever the new settings have outdated.
  RunState state(Config& config, const Settings& settings, const Discretisation& discretisation,
                 const std::vector<MassFlowBc>& mass_flow_bcs) const;

  // Whether these keys, or all those of the section, meant the same in the file's run.
  bool keeps(const Meanings& now, const std::string& section,
             const std::vector<std::string>& keys = {}) const;
  const Meanings& meanings() const { return meanings_; }

  // Fills in the values if the file has them, for the elements at these rows out of so many.
  bool read(ElementArray& array, const ElementLists& rows, const PerShape<int>& counts) const;

  // The same for so many fields at the solution points, which it interpolates as `fill` does.
  bool read_fields(ElementArray& array, std::size_t fields, const PerShape<RowOrder>& rows,
                   const Discretisation& discretisation) const;

  Section settings(const std::string& name) const { return config_.section(name); }
  Section stats(const std::string& name) const { return stats_.section(name); }

 private:
  Restart(std::filesystem::path path, bool force, const PyfrsReader& file);

  // Whether dU/dt is the same function of the solution as in the file's run.
  bool keeps_problem(const Config& config, const Meanings& now) const;

  // From the file's points to those of the run; empty if they are the same.
  std::optional<Matrix> interpolation(const PyfrsReader& file, const ReferenceElement& to) const;

  std::filesystem::path path_;
  bool force_;
  double time_;
  std::vector<std::string> config_history_;
  mutable Config config_;  // reading one notes which keys were asked for
  Meanings meanings_;
  mutable Config stats_;
};

}  // namespace squall
