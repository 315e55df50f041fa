// A case that a program advances and reads by itself.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "squall/flow.hpp"
#include "squall/squall.hpp"

namespace squall {

struct SolutionPoint {
  std::int64_t element;  // This is the element's number in the mesh file.
  double x, y;
  double rho, u, v, p;
  double z = 0, w = 0;  // These are 0 in two dimensions.
};

// The figures cover all the ranks, and count from when the case was loaded.
struct Statistics {
  std::int64_t steps;
  std::int64_t rejected_steps;
  std::int64_t evaluations;
  std::int64_t degrees_of_freedom;
  int ranks;
  int gpus;
  double stepping_seconds;
  double gdof_per_second;
};

// These replace the keys of a boundary's fluidforce section. With no such section, the coefficients
// refer to the case's free stream, and to a length and an area of 1.
struct ForceOptions {
  std::optional<double> length = {};
  std::optional<double> area = {};      // Only three dimensions have an area.
  std::optional<Position> origin = {};  // Moments are about this point.

  bool operator==(const ForceOptions&) const = default;
};

// Under a launcher, every rank makes the same calls. MPI is started if it is not running, and then
// lasts until the program ends. Failures are thrown as Error.
class Case {
 public:
  explicit Case(const CaseFiles& files, Backend backend = Backend::automatic);

  // Runs on the ranks of the communicator that has this Fortran handle, as MPI_Comm_c2f gives it.
  Case(const CaseFiles& files, Backend backend, int communicator);
  Case(Case&& other) noexcept;
  Case& operator=(Case&& other) noexcept;
  ~Case();

  double time() const;
  bool at_end() const;
  int rank() const;
  int dimensions() const;

  // Advances exactly to `time`, or to the end of the run if that is sooner. The case's plugins work
  // as in `squall run`, and their files are complete on return. A steady run that reaches tend
  // before it is steady throws ExitCode::not_converged, and can still be read.
  void advance_to(double time);

  // Does the same, but asks `wants_to_stop` about ten times a second. If any rank's says so, all
  // stop between two steps, and return false.
  bool advance_to(double time, const std::function<bool()>& wants_to_stop);

  // Changes a key of [constants] that only boundaries, sources and the initial condition use. After
  // this or `set_solution`, a steady run converges anew; one that had ended does so without its
  // plugins.
  void set_constant(const std::string& name, double value);

  // These three give the same answer on every rank. The columns are those of the fluidforce plugin,
  // and the samples those of Flow::sample. For `flow`, each rank holds the whole mesh and solution.
  Columns forces(const std::string& boundary, const ForceOptions& options = {});
  std::vector<double> sample(const std::vector<Position>& points,
                             const std::vector<std::string>& fields);
  Flow flow();

  // Replaces the solution. The values are [primitive variable][point], for the points of `flow`.
  void set_solution(const std::vector<double>& primitives);

  // A state holds a copy of the solution, the time, the controller's memory and the constants.
  class State {
    friend class Case;
    struct Parts;
    std::shared_ptr<const Parts> parts_;
  };
  State save();

  // Returns to a state of this case, even after it has diverged. The plugins' files cannot go back
  // in time, so they are closed, and the case goes on without its plugins.
  void reset(const State& state);

  // Returns this rank's solution points. Those of quadrilaterals come before those of triangles.
  std::vector<SolutionPoint> solution();

  Statistics statistics() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace squall
