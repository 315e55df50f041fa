// A case that a program advances and reads by itself.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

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

// Under a launcher, every rank makes the same calls. MPI is started if it is not running, and then
// lasts until the program ends. Failures are thrown as Error.
class Case {
 public:
  explicit Case(const CaseFiles& files, Backend backend = Backend::automatic);
  Case(Case&& other) noexcept;
  Case& operator=(Case&& other) noexcept;
  ~Case();

  double time() const;
  bool at_end() const;
  int rank() const;

  // Advances exactly to `time`, or to the end of the run if that is sooner. The case's plugins work
  // as in `squall run`, and their files are complete on return. A steady run that reaches tend
  // before it is steady throws ExitCode::not_converged, and can still be read.
  void advance_to(double time);

  // Returns this rank's solution points. Those of quadrilaterals come before those of triangles.
  std::vector<SolutionPoint> solution();

  Statistics statistics() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace squall
