#include "solver/stepper.hpp"

#include "parallel/halo.hpp"
#include "solver/boundary_data.hpp"
#include "solver/fused_path.hpp"
#include "solver/matrix_path.hpp"
#include "solver/registers.hpp"

namespace squall {
namespace {

using Formats = std::optional<PerShape<PatchFormat>>;

PerShape<PatchLimits> limits_of(const Formats& formats) {
  if (!formats) return {{matrix_limits, matrix_limits}};
  return {{(*formats)[Shape::quad].limits, (*formats)[Shape::tri].limits}};
}

template <class T>
class TypedStepper final : public Stepper {
 public:
  TypedStepper(const Job& job, const Discretisation& discretisation, const Settings& settings,
               const std::vector<BoundaryCondition>& conditions, const Formats& formats)
      : device_(job.device()),
        settings_(settings),
        shapes_(discretisation.shapes()),
        layout_(make_layout(discretisation.part(), limits_of(formats), settings.periodic_halo)),
        boundaries_(device_, discretisation, layout_, conditions, settings.time.start),
        halo_(job, layout_.neighbours, discretisation.face_points() * sizeof(State<T>)),
        path_(formats ? make_fused_path<T>(device_, discretisation, layout_, *formats,
                                           settings.riemann_solver)
                      : make_matrix_path<T>(device_, discretisation, layout_)) {
    for (const Shape shape : shapes_) {
      registers_[shape] = {device_, path_->register_format(shape), register_count(settings.scheme)};
    }
    for (Buffer<State<T>>& set : local_slots_) {
      set = {device_, static_cast<std::size_t>(layout_.local_slots) * discretisation.face_points()};
    }
  }

  void start(const Snapshot& solution, double time) override {
    for (const Shape shape : shapes_) {
      import_({registers_[shape].solution(), reinterpret_cast<const T*>(solution.rows(shape))},
              registers_[shape].solution_size());
    }
    set_clock_({clock_.data(), {time, 0}}, 1);
    run_stage({.update = Update::none});
    settle();
  }

  void advance(double time, double step, Index steps) override {
    set_clock_({clock_.data(), {time, step}}, 1);
    // MPI cannot be recorded. An even number of stages ends on the set of slots it began with.
    const Index batch = 2 * (recorded_stages / 2 / std::ssize(settings_.scheme));
    for (; halo_.empty() && steps >= batch; steps -= batch) {
      std::function<void()>& replay = recordings_[inbox_];
      if (!replay) replay = device_.record([this, batch] { run_steps(batch); });
      replay();
    }
    run_steps(steps);
    settle();
  }

  void read(Snapshot& solution) override {
    for (const Shape shape : shapes_) {
      export_({registers_[shape].solution(), reinterpret_cast<T*>(solution.rows(shape))},
              registers_[shape].solution_size());
    }
    device_.wait(Queue::main);
  }

  bool is_finite() override {
    *flag_.data() = 0;
    for (const Shape shape : shapes_) {
      flag_non_finite_({registers_[shape].solution(), flag_.data()},
                       registers_[shape].solution_size());
    }
    device_.wait(Queue::main);
    return *flag_.data() == 0;
  }

  const Layout& layout() const override { return layout_; }
  double halo_seconds() const override { return halo_.seconds_waited(); }

 private:
  static constexpr int recorded_stages = 96;

  void run_steps(Index steps) {
    for (Index step = 0; step < steps; ++step) {
      for (const Stage& stage : settings_.scheme) run_stage(stage);
      if (!boundaries_.is_steady()) tick_clock_({clock_.data()}, 1);  // nothing else reads the time
    }
  }

  void run_stage(const Stage& stage) {
    const int outbox = 1 - inbox_;
    PerShape<StageArguments<T>> arguments;
    for (const Shape shape : shapes_) {
      arguments[shape] = {{static_cast<T>(settings_.gamma)},
                          settings_.riemann_solver,
                          registers_[shape].for_stage(stage, clock_.data()),
                          slots(inbox_),
                          boundaries_.outbox(slots(outbox))};
    }

    boundaries_.update(clock_.data(), stage.next_time);
    path_->begin(arguments);  // while the last stage's halo is on its way
    halo_.finish();
    halo_.start(outbox, path_->finish(arguments));
    inbox_ = outbox;
  }

  void settle() {
    halo_.finish();
    device_.wait(Queue::main);
  }

  SlotSet<T> slots(int set) const {
    return {local_slots_[set].data(), static_cast<State<T>*>(halo_.slots(set)),
            layout_.local_slots};
  }

  Device& device_;
  const Settings& settings_;
  std::vector<Shape> shapes_;
  Layout layout_;
  BoundaryData<T> boundaries_;
  Halo halo_;
  std::unique_ptr<KernelPath<T>> path_;
  PerShape<Registers<T>> registers_;
  std::array<Buffer<State<T>>, 2> local_slots_;
  int inbox_ = 0;                                    // the set of slots that the next stage reads
  std::array<std::function<void()>, 2> recordings_;  // by inbox
  Buffer<Clock> clock_{device_, 1};
  Buffer<int> flag_{device_, 1, Memory::pinned};
  Pointwise<SetClock> set_clock_{device_};
  Pointwise<TickClock> tick_clock_{device_};
  Pointwise<ImportSolution<T>> import_{device_};
  Pointwise<ExportSolution<T>> export_{device_};
  Pointwise<FlagNonFinite<T>> flag_non_finite_{device_};
};

}  // namespace

Formats fused_formats(const Device& device, const Discretisation& discretisation,
                      Precision precision) {
  PerShape<PatchFormat> formats;
  for (const Shape shape : discretisation.shapes()) {
    const std::optional<PatchFormat> format = device.patch_format(
        shape, discretisation.order(), precision, discretisation.part().blocks[shape].size());
    if (!format) return std::nullopt;
    formats[shape] = *format;
  }
  return formats;
}

std::unique_ptr<Stepper> make_stepper(const Job& job, const Discretisation& discretisation,
                                      const Settings& settings,
                                      const std::vector<BoundaryCondition>& conditions,
                                      const Formats& formats) {
  if (settings.precision == Precision::single) {
    return std::make_unique<TypedStepper<float>>(job, discretisation, settings, conditions,
                                                 formats);
  }
  return std::make_unique<TypedStepper<double>>(job, discretisation, settings, conditions, formats);
}

}  // namespace squall
