// controller = steady on an emulated GPU, against the CPU. These tests also run on several ranks.
#include <gmock/gmock.h>

#include "partition/ranks.hpp"
#include "run/simulation.hpp"
#include "support/box_mesh.hpp"
#include "support/emulator.hpp"

namespace squall::test {
namespace {

// A force drives the gas between a fixed wall and one that moves.
const char* const driven_channel = R"([backend]
periodic-halo = true
[backend-cuda]
mpi-type = direct
[constants]
gamma = 1.4
mu = 0.02
Pr = 0.7
[solver]
system = navier-stokes
order = 3
[solver-time-integrator]
controller = steady
tend = 20
[solver-interfaces]
riemann-solver = rusanov
ldg-beta = 0.5
ldg-tau = 0.1
[solver-interfaces-line]
flux-pts = gauss-legendre
[solver-elements-quad]
soln-pts = gauss-legendre
[solver-elements-tri]
soln-pts = williams-shunn
[solver-source-terms]
rhou = 0.01
[soln-bcs-bottom]
type = no-slp-adia-wall
[soln-bcs-top]
type = no-slp-isot-wall
cpTw = 3.5
u = 0.1
[soln-ics]
rho = 1
u = 0
v = 0
p = 1
)";

std::vector<double> steady_densities(std::unique_ptr<Device> device) {
  const Communicator world = Communicator::world();
  Config config(driven_channel, "case.ini");
  const Job job(world, read_device_settings(Backend::automatic, config),
                claim_as_gpu(std::move(device), world.rank()));
  const Mesh mesh = box_mesh({.columns = 3, .rows = 2, .cells = Cells::mixed, .shuffled = true});
  const Owners owners = partition_mesh(mesh, world.size(), {{1, 1}});
  Simulation simulation(job, config, read_settings(config),
                        {MeshCutter(mesh, owners, world.size()).part(world.rank()), owners}, {},
                        {});
  simulation.start();
  while (!simulation.at_end()) simulation.advance(simulation.integrator().end, 1);
  EXPECT_EQ(simulation.integrator().steadiness, Steadiness::has_dropped);

  std::vector<double> densities;
  for (const Shape shape : {Shape::quad, Shape::tri}) {
    for (int element = 0; element < simulation.mesh().part.blocks[shape].size(); ++element)
      densities.push_back(simulation.host_solution()->state(shape, element, 0).density());
  }
  return densities;
}

TEST(NewtonSteps, AGpuReachesTheAnswerOfTheCpu) {
  const std::vector<double> on_cpu = steady_densities(std::make_unique<CpuDevice>());
  EXPECT_THAT(on_cpu, testing::Each(testing::Not(testing::DoubleNear(1, 1e-6))));
  EXPECT_THAT(steady_densities(std::make_unique<EmulatedGpu>()),
              testing::Pointwise(testing::DoubleNear(1e-8), on_cpu));
}

}  // namespace
}  // namespace squall::test
