// Reads the conserved variables of a solution file at the solution points of a run.
#pragma once

#include "discretisation/host_solution.hpp"
#include "io/pyfr/pyfrs_reader.hpp"

namespace squall {

// The file stays open while this object exists. No call is collective.
class StoredSolution {
 public:
  // `config` is the file's own. With `force`, a mesh need only have as many elements as the file.
  StoredSolution(const std::filesystem::path& path, Config& config, bool force);

  const PyfrsReader& file() const { return file_; }

  // Returns the matrix from the file's points to the run's, or nothing if they are the same.
  std::optional<Matrix> interpolation(const ReferenceElement& to) const;

  // Reads a solution on the run's own mesh.
  void fill(HostSolution& solution, const Discretisation& discretisation) const;

  // Reads a solution on another mesh. Returns how many of the rank's points lie outside that.
  Index fill_from(const std::filesystem::path& mesh, HostSolution& solution,
                  const Discretisation& discretisation) const;

 private:
  void require_whole(const MeshPart& mesh) const;
  void require_finite(double value, const Element& element) const;

  // Returns the first of a variable's values, among those that the file gives for some elements.
  const double* values_of(const std::vector<double>& rows, Shape shape, Index row,
                          int variable) const;

  // Returns the states in some elements of a whole mesh, as [element][point].
  std::vector<HostState> read_states(Shape shape, const PartBlock& block,
                                     std::span<const int> elements) const;

  std::string name_;
  PyfrsReader file_;
  Config& config_;
  bool force_;
  std::vector<Index> fields_;  // These say where the file has each variable.
};

}  // namespace squall
