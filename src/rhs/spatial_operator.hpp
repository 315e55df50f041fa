// The spatial operator R of the semi-discrete equations dU/dt = R(t, U), on one rank.
#pragma once

#include <memory>

#include "analysis/wave_rates.hpp"
#include "paths/path_choice.hpp"
#include "rhs/field.hpp"
#include "rhs/mass_flow_bc.hpp"

namespace squall {

// The last stage of an adaptive scheme adds its squared errors to `squares`.
struct ErrorMeasure {
  PiSettings tolerances;
  Accumulator* squares;
};

// If the operator `can_find_rates`, a GPU's stage raises `max_rate` to the wave rates of its
// output.
struct RateMeasure {
  const WaveRates* rates;
  Accumulator* max_rate;
};

struct StageContext {
  Instant time;  // This is the time of the stage's input, and its clock gives dt.
  FilterPass filter = FilterPass::apply;
  const ElementScalars* local_dt = nullptr;  // If given, the elements' own dt replace the clock's.
  std::optional<ErrorMeasure> error = {};
  std::optional<RateMeasure> rates = {};
};

// dU/dt is multiplied by `dt` or, if `local_dt` is given, by each element's own dt.
struct RhsScale {
  double dt = 1;
  const ElementScalars* local_dt = nullptr;
};

// An operator's work is queued on the device, and is collective except where a comment says
// otherwise.
class SpatialOperator {
 public:
  virtual ~SpatialOperator() = default;

  virtual int dimensions() const = 0;
  virtual const PatchLayout& patches() const = 0;
  virtual const FieldLayout& layout() const = 0;
  virtual Field make_field() const = 0;

  // Runs one Runge-Kutta stage, which is the operator's primitive: taking R and updating the
  // registers in one pass halves the memory traffic. The output's halo is left in flight.
  virtual void stage(const Stage& stage, Field& field, Workspace& workspace,
                     const StageContext& context) = 0;

  // Makes the field's traces those of its values, with the ghost states of this time.
  virtual void publish(Field& field, Instant time, FilterPass filter) = 0;

  // Must follow stages that were called off. The matrix path's products have no guard, and so have
  // overwritten the elements' traces. It is not collective.
  virtual void recover(Field& field) = 0;

  // Sets out = R(time, in). `out` may be the field's own values, whose traces are then stale.
  void rhs(double time, Field& in, Register& out, RhsScale scale = {}) {
    publish(in, {nullptr, time}, FilterPass::defer);
    rhs_of_published({nullptr, time}, in, out, scale);
  }

  // Sets out = R(time, in), given that the traces of `in` are those of this time. It keeps them.
  virtual void rhs_of_published(Instant time, Field& in, Register& out, RhsScale scale) = 0;

  // Finds the corrected gradient of a published field in a viscous flow, and leaves it in the first
  // registers of the workspace. It is not collective.
  virtual void gradient(Field& in, Workspace& workspace) = 0;

  // Takes the constants of new boundary conditions and a new source, which have the form of the
  // first ones. The field must then be published. It is not collective.
  virtual void retune(const std::vector<BoundaryCondition>& conditions,
                      const std::optional<Program>& source, double time) = 0;

  virtual bool can_find_rates() const = 0;

  // Says whether any boundary or source depends on the time.
  virtual bool reads_time() const = 0;
  virtual std::vector<MassFlowBc>& mass_flow_bcs() = 0;

  // Counts the times that an element of this rank has been filtered, and waits for the device.
  virtual Index filter_uses() const = 0;
  virtual void clear_filter_uses() = 0;

  // Returns the time spent waiting for one-sided fluxes. A field times the exchange of its traces.
  virtual double halo_seconds() const = 0;
};

// The order is the discretisation's. The boundaries' values are first checked at `start_time`. The
// operator keeps the references.
std::unique_ptr<SpatialOperator> make_spatial_operator(
    const Job& job, const Discretisation& discretisation, const Physics& physics,
    const std::vector<BoundaryCondition>& conditions, double start_time,
    const PathOptions& options);

}  // namespace squall
