// Measures a running case on its device, with no plugin section.
#pragma once

#include <list>

#include "plugins/support/force_meter.hpp"
#include "plugins/support/point_sampler.hpp"
#include "post/flow_fields.hpp"
#include "squall/case.hpp"

namespace squall {

// A control loop asks the same questions again and again, so the instruments for the latest are
// kept. The measurements are collective.
class Instruments {
 public:
  explicit Instruments(SimulationView& simulation) : simulation_(simulation) {}

  Columns forces(const std::string& boundary, const ForceOptions& options);

  // Returns [point][field], or nothing if a field needs gradients.
  std::optional<std::vector<double>> sample(const std::vector<Position>& points,
                                            const Variables& fields);

  // Must follow any change to a constant, or to all of them if none is named.
  void forget(const std::optional<std::string>& constant);

 private:
  struct Forces {
    std::string boundary;
    ForceOptions options;
    std::unique_ptr<Config> config;
    std::unique_ptr<ForceMeter> meter;
  };
  struct Points {
    std::vector<Position> positions;
    std::unique_ptr<PointSampler> sampler;
  };

  Forces make_forces(const std::string& boundary, const ForceOptions& options) const;

  SimulationView& simulation_;
  std::list<Forces> forces_;
  std::list<Points> points_;
  std::optional<FlowFields> fields_;
};

}  // namespace squall
