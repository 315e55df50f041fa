// controller = cfl and local-cfl: steps of cfl/((2 order + 1) rate), the rate being that of the
// fastest wave, and of any diffusion, in the mesh or in each element.
#include "base/parallel_for.hpp"
#include "kernels/analysis/terms.hpp"
#include "solver/controller.hpp"
#include "solver/residual.hpp"
#include "solver/stable_step.hpp"

namespace squall {
namespace {

class WaveRates {
 public:
  explicit WaveRates(const Controlled& run)
      : run_(run), rates_(run.job, 1, run.discretisation.part().size()), kernel_(run.job.device()) {
    Device& device = run.job.device();
    for (const Shape shape : run.discretisation.shapes()) {
      const RegisterFormat& format = run.stepper.format(shape);
      const std::vector<int> elements = format.elements();
      blocks_.push_back({shape,
                         std::ssize(elements),
                         {device, elements},
                         {device, format.places},
                         {device, gradients(shape, elements)}});
    }
  }

  // Also sets the stepper's local steps, if it has them.
  void update() const {
    const SolutionViews solution = run_.stepper.solution();
    double* rates = rates_.terms();
    for (const Block& block : blocks_) {
      kernel_({solution[block.shape],
               block.elements.data(),
               block.count,
               block.gradients.data(),
               {run_.settings.gamma},
               viscous_rate(run_.settings, block.shape),
               rates,
               courant(),
               block.places.data(),
               run_.stepper.local_steps(block.shape)},
              block.count);
      rates += block.count;
    }
  }

  // Collective.
  double least_step() const { return courant() / rates_.collect().greatest; }

 private:
  struct Block {
    Shape shape;
    Index count;
    Buffer<int> elements;
    Buffer<int> places;
    Buffer<double> gradients;
  };

  double courant() const { return run_.settings.time.cfl.number / (2 * run_.settings.order + 1); }

  std::vector<double> gradients(Shape shape, const std::vector<int>& elements) const {
    const Index count = std::ssize(elements);
    std::vector<double> table(count * 4 * run_.discretisation.reference(shape).point_count());
    parallel_for(count, 1024, [&](Index first, Index last) {
      std::vector<PointMetric> metrics;
      for (Index i = first; i < last; ++i) {
        run_.discretisation.metrics(shape, elements[i], metrics);
        for (Index point = 0; point < std::ssize(metrics); ++point) {
          const auto& [xi, eta, jacobian] = metrics[point];
          store_state(&table[4 * point * count + i], count,
                      (1 / jacobian) * State<double>{{xi.x, xi.y, eta.x, eta.y}});
        }
      }
    });
    return table;
  }

  Controlled run_;
  std::vector<Block> blocks_;
  Tallies rates_;
  Pointwise<ElementRates> kernel_;
};

class CflController final : public Controller {
 public:
  explicit CflController(const Controlled& run) : run_(run), rates_(run) {}

  void advance(Course& course, double target, Index most_steps) override {
    const TimeSettings& time = run_.settings.time;
    if (course.steps % time.cfl.interval == 0 || course.next_step == 0) {
      rates_.update();
      const double step = rates_.least_step();
      if (std::isnan(step)) throw Breakdown("a density or a pressure is not positive");
      if (step < time.least_step || course.time + step == course.time) {
        throw Breakdown(fmt::format("the step has shrunk to {:.3g}", step));
      }
      course.next_step = std::min(step, time.most_step);
    }
    run_.take_steps(course, course.next_step, target,
                    std::min(most_steps, steps_until(course.steps, time.cfl.interval)),
                    time.cfl.lookahead);
  }

 private:
  Controlled run_;
  WaveRates rates_;
};

// The time advances by dt at each step, whatever the elements' own steps are.
class LocalCflController final : public Controller {
 public:
  explicit LocalCflController(const Controlled& run)
      : run_(run),
        rates_(run),
        residual_(run.job, run.discretisation, run.stepper, {Norm::Kind::power, 2}, 1) {}

  void advance(Course& course, double target, Index most_steps) override {
    const CflSettings& cfl = run_.settings.time.cfl;
    const bool is_fresh = std::exchange(course.next_step, run_.settings.time.step) == 0;
    if (is_fresh) measure_residual(course);
    if (is_fresh || course.steps % cfl.interval == 0) rates_.update();
    run_.take_steps(course, course.next_step, target,
                    std::min({most_steps, steps_until(course.steps, cfl.interval),
                              steps_until(course.steps, cfl.residual_interval)}));
    if (course.steps % cfl.residual_interval != 0) return;

    const double residual = measure_residual(course);
    course.residual_drop = residual > 0 ? course.greatest_residual / residual
                                        : std::numeric_limits<double>::infinity();
    if (course.residual_drop >= cfl.residual_drop) course.end = course.time;
  }

 private:
  // Of the density.
  double measure_residual(Course& course) {
    residual_.record(course.time, 0);
    const double residual = residual_.collect(1).front();
    if (!std::isfinite(residual)) throw Breakdown("its residual is not finite");
    course.greatest_residual = std::max(course.greatest_residual, residual);
    return residual;
  }

  Controlled run_;
  WaveRates rates_;
  Residual residual_;
};

}  // namespace

std::unique_ptr<Controller> make_cfl_controller(const Controlled& run) {
  return std::make_unique<CflController>(run);
}

std::unique_ptr<Controller> make_local_cfl_controller(const Controlled& run) {
  return std::make_unique<LocalCflController>(run);
}

}  // namespace squall
