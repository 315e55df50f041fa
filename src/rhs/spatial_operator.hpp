// Runs one stage at a time on a rank, and holds all that stages read and write.
#pragma once

#include "discretisation/register.hpp"
#include "integrators/run_state.hpp"
#include "kernels/analysis/rates.hpp"
#include "parallel/exchange.hpp"
#include "rhs/boundary_data.hpp"
#include "rhs/entropy_filter_tables.hpp"
#include "rhs/source_terms.hpp"

namespace squall {

template <class T>
class StageRunner {
 public:
  // On the fused path if `formats` is given, and otherwise on the matrix path.
  StageRunner(const Job& job, const Discretisation& discretisation, const Settings& settings,
              const std::vector<BoundaryCondition>& conditions,
              const std::optional<PerShape<PatchFormat>>& formats);

  // `start` is the stage's own time, as a fraction of the clock's step. Its halo is left on its
  // way.
  void run(const Stage& stage, const Clock* clock, double start, FilterPass filter);
  void finish_halo() { halo_.finish(); }

  // dU/dt of the register whose traces are in the slots, times the clock's step or else the local
  // steps. The traces stay as they were.
  void run_slope(int input, int output, const Clock* clock, bool takes_local_steps);

  // The corrected gradient of the Navier-Stokes equations, into two registers.
  void run_gradient(int x, int y);

  // The values that elements carry from step to step.
  void save(RunState& state) const;
  void restore(const RunState& state);

  Index filter_uses() const;
  void clear_filter_uses();

  GhostView ghosts() const {
    return {local_slots_[inbox_].data(), precision_of<T> == Precision::single, slot_width_};
  }

  void reserve_registers(int count);
  void swap_registers(int a, int b);
  SolutionViews views(int number) const;

  // Stages that follow one another with no call to the host can be recorded, once for each set of
  // slots that the first may read.
  bool needs_host() { return !halo_.empty() || !boundaries_.mass_flow_bcs().empty(); }
  int inbox() const { return inbox_; }
  bool reads_time() const;

  std::vector<MassFlowBc>& mass_flow_bcs() { return boundaries_.mass_flow_bcs(); }
  const DeviceReduction& errors() const { return errors_.value(); }
  double* local_dt(Shape shape) const { return blocks_[shape].local_dt.data(); }
  const PerShape<ShapeStorage>& formats() const { return formats_; }
  const PatchLayout& layout() const { return layout_; }
  double halo_seconds() const {
    return halo_.seconds_waited() + (share_halo_ ? share_halo_->seconds_waited() : 0);
  }

 private:
  struct Block {
    Registers<T> registers;
    EntropyFilterTables<T> filter;
    SourceTerms<T> source;
    Buffer<double> local_dt;
    Index first_error = 0;
  };

  using Arguments = typename KernelPath<T>::Arguments;

  // The set of slots that a pass sends, if any.
  struct Outgoing {
    Halo* halo;
    int set;
  };

  void run_passes(const Arguments& stage, bool takes_derivative, Outgoing outgoing);
  void run_pass(Arguments arguments, ViscousPass pass, Halo& awaited, Outgoing outgoing);

  PerShape<StageArguments<T>> prepare(const Stage& stage, Instant instant, FilterPass filter);
  SlotSet<T> slots(int set) const;

  Device& device_;
  const Settings& settings_;
  std::vector<Shape> shapes_;
  int slot_width_;
  PatchLayout layout_;
  BoundaryData<T> boundaries_;
  Halo halo_;
  std::optional<Halo> share_halo_;
  Buffer<State<T>> local_shares_;
  ViscousArguments<T> viscous_{};
  std::unique_ptr<KernelPath<T>> path_;
  PerShape<ShapeStorage> formats_;
  PerShape<Block> blocks_;
  std::optional<DeviceReduction> errors_;
  std::array<Buffer<State<T>>, 2> local_slots_;
  int inbox_ = 0;  // the set of slots that the next stage reads
};

}  // namespace squall
