// The sections of an .ini file that define the scheme, read and checked.
#pragma once

#include "device/patch_kernel.hpp"
#include "settings/element_settings.hpp"
#include "settings/physics.hpp"
#include "settings/time_settings.hpp"
#include "settings/variables.hpp"

namespace squall {

enum class KernelChoice { automatic, fused, matrix };

inline const Choices<KernelChoice> kernel_choices{{{"auto", KernelChoice::automatic},
                                                   {"fused", KernelChoice::fused},
                                                   {"matrix", KernelChoice::matrix}}};

inline const Choices<Precision> precisions{
    {{"single", Precision::single}, {"double", Precision::double_}}};

struct ModalFilterSettings {
  int interval;  // The filter acts once in this number of steps.
  double alpha;
  int order;
  int cutoff;
};

struct Settings {
  // Forward Euler is stable only for waves that the scheme in space damps, as it does at order 0.
  bool amplifies_waves() const { return time.scheme.size() == 1 && order > 0; }

  double round_off() const {
    return precision == Precision::single ? squall::round_off<float> : squall::round_off<double>;
  }

  Precision precision = Precision::double_;
  KernelChoice kernels = KernelChoice::automatic;
  bool periodic_halo = false;
  Physics physics;
  int order = 0;
  AntiAliasing anti_aliasing;
  std::optional<ModalFilterSettings> modal_filter;
  TimeSettings time;

  // These two, and the sources, are known only once the mesh is.
  int dimensions = 0;
  PointSet flux_points = {};
};

double read_gamma(Config& config);
Settings read_settings(Config& config, std::optional<double> restart_time = {});

// Reads the rest, once the mesh has given the dimension.
void complete_settings(Config& config, int dimensions, Settings& settings);

// Refuses a setting with which controller = steady cannot work, for the reason that `problem`
// gives.
void refuse_with_newton(const Settings& settings, const Section& section, const std::string& key,
                        std::string_view problem);

}  // namespace squall
