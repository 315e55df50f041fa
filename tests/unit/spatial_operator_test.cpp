// The spatial operator by itself, without a case's settings or a time loop.
#include "rhs/spatial_operator.hpp"

#include <gtest/gtest.h>

#include <numbers>

#include "device/cpu/cpu_device.hpp"
#include "discretisation/host_solution.hpp"
#include "parallel/distribute.hpp"
#include "support/box_mesh.hpp"

namespace squall::test {
namespace {

// This CPU notes the queue of each launch of a fused kernel.
class WatchedCpu final : public CpuDevice {
 public:
  using CpuDevice::build;
  std::unique_ptr<Kernel> build(const PatchKernelSpec& spec) override {
    return std::make_unique<Watched>(CpuDevice::build(spec), queues);
  }

  std::vector<Queue> queues;

 private:
  struct Watched final : Kernel {
    Watched(std::unique_ptr<Kernel> kernel, std::vector<Queue>& queues)
        : kernel(std::move(kernel)), queues(queues) {}

    void launch(Queue queue, const void* arguments, Index count) override {
      queues.push_back(queue);
      kernel->launch(queue, arguments, count);
    }

    std::unique_ptr<Kernel> kernel;
    std::vector<Queue>& queues;
  };
};

// A wave of density drifts along x at speed 2, between the box's periodic sides.
struct DriftingWave {
  DriftingWave(const Box& box, int order, bool is_fused, bool periodic_halo = false)
      : part(undivided(box_mesh(box)).part),
        discretisation(part, read_element_settings(config, order, {}, part.mesh_counts())),
        spatial(make_spatial_operator(
            job, discretisation, physics, {{BoundaryType::slip_wall}, {BoundaryType::slip_wall}}, 0,
            {Precision::double_,
             is_fused ? fused_formats(job.device(), discretisation, physics, Precision::double_)
                      : std::nullopt,
             periodic_halo})) {}

  Field make_field(const std::string& section) {
    Field field = spatial->make_field();
    host.fill(Shape::quad, FlowExpressions(config.section(section), 2), {}, physics.gamma, 0);
    host.write(field.values.writable());
    return field;
  }

  // Returns the maximum error in d(rho)/dt = -2 d(rho)/dx.
  double error_of(const Register& rhs) {
    constexpr double k = 2 * std::numbers::pi;
    host.read(rhs.view());
    const PartBlock& block = part.blocks[Shape::quad];
    double error = 0;
    for (int element = 0; element < block.size(); ++element) {
      for (int point = 0; point < point_count(Shape::quad, discretisation.order()); ++point) {
        const Point at =
            discretisation.geometry(Shape::quad).position(block.nodes_of(element), point);
        const double rate = host.state(Shape::quad, element, point).density();
        error = greater(error, std::abs(rate + 0.2 * k * std::cos(k * at.x)));
      }
    }
    return error;
  }

  Config config{R"([solver-interfaces-line]
flux-pts = gauss-legendre
[solver-elements-quad]
soln-pts = gauss-legendre
[wave]
rho = 1 + 0.1*sin(2*pi*x)
u = 2
v = 0
p = 1
[other]
rho = 3
u = y
v = 0
p = 2
)",
                "case.ini"};
  Physics physics{1.4, {RiemannSolver::rusanov, 0}};
  Communicator world = Communicator::world();
  Job job{world, std::make_unique<WatchedCpu>()};
  MeshPart part;
  Discretisation discretisation;
  std::unique_ptr<SpatialOperator> spatial;
  HostSolution host{job.device(), discretisation, Precision::double_};
};

TEST(SpatialOperator, HasTheAccuracyOfAnyOrder) {
  for (const int order : {1, 2, 3, 4}) {
    const auto error = [&](int columns) {
      DriftingWave wave({.columns = columns, .rows = 2}, order, true);
      Field field = wave.make_field("wave");
      Register rhs(wave.spatial->layout());
      wave.spatial->rhs(0, field, rhs);
      return wave.error_of(rhs);
    };
    EXPECT_NEAR(std::log2(error(16) / error(32)), order, 0.25) << order;
  }
}

TEST(SpatialOperator, KeepsTheTracesOfTwoFieldsApart) {
  for (const bool is_fused : {true, false}) {
    DriftingWave wave({.columns = 16, .rows = 4}, 3, is_fused);
    Field first = wave.make_field("wave");
    Field second = wave.make_field("other");
    Register rhs(wave.spatial->layout());
    wave.spatial->rhs(0, first, rhs);
    const double error = wave.error_of(rhs);
    EXPECT_LT(error, 1e-2);
    wave.spatial->rhs(0, second, rhs);
    EXPECT_GT(wave.error_of(rhs), 1);
    wave.spatial->rhs_of_published({nullptr, 0}, first, rhs, {});
    EXPECT_EQ(wave.error_of(rhs), error);
  }
}

// A halo that a rank sends to itself has always arrived.
TEST(SpatialOperator, RunsTheHaloPatchesFirstOnceTheirHaloIsIn) {
  DriftingWave wave({.columns = 64, .rows = 4}, 1, true, /*periodic_halo=*/true);
  Field field = wave.make_field("wave");
  wave.spatial->publish(field, {nullptr, 0}, FilterPass::skip);
  EXPECT_EQ(static_cast<WatchedCpu&>(wave.job.device()).queues,
            (std::vector{Queue::halo, Queue::main}));
}

}  // namespace
}  // namespace squall::test
