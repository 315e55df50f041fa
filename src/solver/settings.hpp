// The sections of an .ini file that define the scheme, read and checked.
#pragma once

#include "config/config.hpp"
#include "device/patch_kernel.hpp"
#include "element/point_sets.hpp"
#include "solver/runge_kutta.hpp"

namespace squall {

enum class KernelChoice { automatic, fused, matrix };

inline const Choices<KernelChoice> kernel_choices{{{"auto", KernelChoice::automatic},
                                                   {"fused", KernelChoice::fused},
                                                   {"matrix", KernelChoice::matrix}}};

struct TimeSettings {
  double start = 0;
  double end = 0;
  double step = 0;
  double least_step = 0;

  // Times closer than this are the same time: the most that round-off can add up to on the way.
  double tolerance() const;
};

struct Settings {
  Precision precision = Precision::double_;
  KernelChoice kernels = KernelChoice::automatic;
  bool periodic_halo = false;
  double gamma = 0;
  int order = 0;
  RiemannSolver riemann_solver = RiemannSolver::rusanov;
  PointFamily flux_points = PointFamily::gauss_legendre;
  Scheme scheme;
  TimeSettings time;
};

Settings read_settings(Config& config);

// Only the shapes in the mesh need theirs.
PointFamily read_solution_points(Config& config, Shape shape, int order);

// Settings of PyFR's that cannot change the answer, so that they raise no warning.
void pass_over_foreign_settings(Config& config);

}  // namespace squall
