// The GPU's fused kernels, in the emulator, against the matrix path.
#include <gtest/gtest.h>

#include "run/time_loop.hpp"
#include "support/box_mesh.hpp"
#include "support/emulator.hpp"
#include "support/refusal.hpp"

namespace squall::test {
namespace {

struct Case {
  const char* name;
  Box box;
  int order = 3;
  const char* scheme = "rk4";
  const char* riemann_solver = "rusanov";
  const char* quad_points = "gauss-legendre";
  const char* flux_points = "gauss-legendre";
  const char* precision = "double";
  const char* solver_keys = "";
  const char* clock_keys = "";
  const char* sections = "";
  const char* ldg_beta = nullptr;  // Giving it selects the Navier-Stokes equations.
  const char* wall = "slp-adia-wall";
};

std::string case_text(const Case& c, const std::string& backend_keys) {
  const bool is_solid = c.box.layers > 0;
  const std::string flow = std::string(is_solid ? "\nw = 0.3*sin(2*pi*z + y)" : "") + R"(
rho = 1 + 0.2*sin(2*pi*x)*cos(3*y + 40*t)
u = 0.4 + 0.3*y
v = 0.2*cos(2*pi*x)
p = 1 + 0.1*sin(2*pi*x + y)
)";
  return fmt::format(R"([backend]
precision = {}
{}
[constants]
gamma = 1.4
mu = 0.002
Pr = 0.7
cpTref = 3
cpTs = 1
[solver]
system = {}
order = {}
{}
[solver-time-integrator]
scheme = {}
tend = 0.002
dt = 0.0006
{}
[solver-interfaces]
riemann-solver = {}
ldg-beta = {}
ldg-tau = 0.1
[solver-interfaces-{}]
flux-pts = {}
[solver-elements-{}]
soln-pts = {}
[solver-elements-tri]
soln-pts = williams-shunn
[soln-bcs-bottom]
type = {}
[soln-bcs-top]
type = char-riem-inv{}
[soln-ics]{}{})",
                     c.precision, backend_keys, c.ldg_beta != nullptr ? "navier-stokes" : "euler",
                     c.order, c.solver_keys, c.scheme, c.clock_keys, c.riemann_solver,
                     c.ldg_beta != nullptr ? c.ldg_beta : "0", is_solid ? "quad" : "line",
                     c.flux_points, is_solid ? "hex" : "quad", c.quad_points, c.wall, flow, flow,
                     c.sections);
}

std::vector<double> solve(const Case& c, const std::string& backend_keys,
                          std::size_t capacity = 1 << 30) {
  const Communicator world = Communicator::world();
  GpuClaim claim = claim_as_gpu(std::make_unique<EmulatedGpu>());
  claim.device->set_capacity(capacity);
  Config config(case_text(c, backend_keys), "case.ini");
  const Job job(world, read_device_settings(Backend::automatic, config), std::move(claim));
  Simulation simulation(job, config, read_settings(config), undivided(box_mesh(c.box)), {}, {});
  if (c.ldg_beta != nullptr) simulation.flow().reserve_gradient();
  simulation.start();
  const Observers none;
  Outputs outputs({});
  TimeLoop(simulation, none, outputs).advance_to(simulation.integrator().end, [] { return false; });

  std::vector<double> values;
  const auto add = [&](const SolutionViews& views, double scale) {
    HostSolution host_solution(job.device(), simulation.discretisation(),
                               simulation.settings().precision);
    host_solution.read(views);
    for (const Shape shape : simulation.discretisation().shapes()) {
      const int count = simulation.mesh().part.blocks[shape].size() *
                        simulation.discretisation().element_values(shape);
      for (int i = 0; i < count; ++i) values.push_back(scale * host_solution.value(shape, i));
    }
  };
  add(simulation.flow().solution(), 1);
  if (c.ldg_beta == nullptr) return values;
  // The gradients are scaled by the spacing of the closest points.
  const double spacing = 1.0 / (c.box.columns * (c.order + 1) * (c.order + 1));
  for (const SolutionViews& derivative : simulation.flow().gradient()) add(derivative, spacing);
  return values;
}

class EmulatedKernels : public testing::TestWithParam<Case> {};

TEST_P(EmulatedKernels, AgreeWithTheMatrixPath) {
  const std::vector<double> fused = solve(GetParam(), "kernels = fused");
  const std::vector<double> matrix = solve(GetParam(), "kernels = matrix");
  const double tolerance = std::string(GetParam().precision) == "single" ? 2e-5 : 1e-13;
  ASSERT_EQ(fused.size(), matrix.size());
  for (std::size_t i = 0; i < fused.size(); ++i) ASSERT_NEAR(fused[i], matrix[i], tolerance) << i;
}

TEST_P(EmulatedKernels, GiveTheSameBitsThroughTheHalo) {
  const std::vector<double> alone = solve(GetParam(), "kernels = fused");
  const std::string halo = "kernels = fused\nperiodic-halo = true\n[backend-cuda]\nmpi-type = ";
  EXPECT_EQ(alone, solve(GetParam(), halo + "standard"));
  EXPECT_EQ(alone, solve(GetParam(), halo + "direct"));
}

constexpr Box straight{.columns = 9, .rows = 6, .shuffled = true};
constexpr Box curved{.columns = 9, .rows = 8, .cells = Cells::mixed, .order = 3, .shuffled = true};
constexpr Box solid{.columns = 4, .rows = 3, .order = 2, .shuffled = true, .layers = 3};
constexpr const char* lobatto = "gauss-legendre-lobatto";

constexpr const char* filtered = "shock-capturing = entropy-filter";
constexpr const char* artificial = "shock-capturing = artificial-viscosity";
constexpr const char* keen_sensor =
    "[solver-artificial-viscosity]\nmax-artvisc = 0.003\ns0 = 1e-7\nkappa = 4";
constexpr const char* high_floors = "[solver-entropy-filter]\nd-min = 0.83\np-min = 0.92";

// The boundary reads the time, which the graph must advance by itself. An odd count of stages
// leaves the traces in the other set of slots, which needs a graph of its own.
TEST(Graphs, GiveTheSameBitsAsSingleSteps) {
  const Case c{"graphs", {.columns = 9, .rows = 6}, 0, "tvd-rk3"};
  const auto run = [&](const std::vector<Index>& batches, int replays) {
    const Communicator world = Communicator::world();
    const Job job(world, std::make_unique<EmulatedGpu>());
    Config config(case_text(c, "kernels = fused"), "case.ini");
    Simulation simulation(job, config, read_settings(config), undivided(box_mesh(c.box)), {}, {});
    simulation.start();
    for (const Index steps : batches) simulation.advance(1, steps);
    EXPECT_EQ(simulation.step_count(), 99);
    EXPECT_EQ(static_cast<EmulatedGpu&>(job.device()).replays(), replays);
    const auto* values = reinterpret_cast<double*>(simulation.host_solution()->rows(Shape::quad));
    return std::vector(values, values + 9 * 6 * plane_variables);
  };
  EXPECT_EQ(run({65, 34}, 5), run(std::vector<Index>(99, 1), 99));
}

// Three registers of 64 x 64 x 64 values come to 6 MiB; slots and tables add about 1.5 more.
TEST(DeviceMemory, ACaseThatDoesNotFitIsRefusedWithWhatItNeeds) {
  const auto too_large = [] { solve({"large", {.columns = 64, .rows = 64}}, "", 2 << 20); };
  EXPECT_THAT(
      refusal(too_large, ExitCode::environment),
      testing::ContainsRegex("needs 0.007[0-9]* GiB.* 0.00195 GiB is free. Run it on 4 such GPUs"));
}

INSTANTIATE_TEST_SUITE_P(
    , EmulatedKernels,
    testing::Values(
        Case{"straight", straight}, Case{"curved", curved, 3, "rk45", "hllc"},
        Case{"triangles", {.columns = 7, .rows = 5, .cells = Cells::triangles}, 2, "tvd-rk3"},
        Case{"one_cell_wide", {.columns = 1, .rows = 20}, 2, "rk34"}, Case{"order_4", curved, 4},
        Case{"order_0", curved, 0, "euler", "hllc"},
        Case{"lobatto", curved, 2, "rk4", "rusanov", lobatto, lobatto},
        Case{"lobatto_solution_points", curved, 3, "rk4", "hllc", lobatto},
        Case{"lobatto_flux_points", straight, 2, "euler", "rusanov", "gauss-legendre", lobatto},
        Case{.name = "single", .box = curved, .precision = "single"},
        Case{.name = "entropy_filter",
             .box = curved,
             .solver_keys = filtered,
             .sections = high_floors},
        Case{.name = "entropy_filter_order_4",
             .box = curved,
             .order = 4,
             .quad_points = lobatto,
             .flux_points = lobatto,
             .solver_keys = filtered,
             .sections = high_floors},
        Case{.name = "both_filters",
             .box = curved,
             .order = 2,
             .flux_points = lobatto,
             .solver_keys = filtered,
             .sections = "[soln-filter]\nnsteps = 2\nalpha = 5\norder = 2\ncutoff = 1"},
        Case{.name = "adaptive",
             .box = curved,
             .scheme = "rk45",
             .clock_keys = "controller = pi\natol = 1e-5\nrtol = 1e-5"},
        Case{.name = "local_steps",
             .box = curved,
             .order = 2,
             .clock_keys = "controller = local-cfl"},
        Case{.name = "source",
             .box = curved,
             .sections = "[solver-source-terms]\nrhou = 9*x*rho\nE = 300*t*y"},
        Case{"hexahedra", solid, 2, "rk4", "hllc"},
        Case{.name = "hexahedra_filtered",
             .box = solid,
             .order = 2,
             .solver_keys = filtered,
             .sections = high_floors},
        Case{.name = "hexahedra_anti_aliasing",
             .box = solid,
             .order = 2,
             .solver_keys = "anti-alias = flux"},
        Case{.name = "hexahedra_viscous_anti_aliasing",
             .box = solid,
             .order = 2,
             .solver_keys = "anti-alias = flux",
             .ldg_beta = "0.5"},
        Case{.name = "hexahedra_viscous",
             .box = solid,
             .scheme = "rk45",
             .clock_keys = "controller = pi\natol = 1e-5\nrtol = 1e-5",
             .ldg_beta = "0.5",
             .wall = "no-slp-adia-wall"},
        Case{.name = "hexahedra_artificial_viscosity",
             .box = solid,
             .order = 2,
             .solver_keys = artificial,
             .sections = keen_sensor,
             .ldg_beta = "0.2"},
        Case{.name = "viscous", .box = curved, .ldg_beta = "0.5", .wall = "no-slp-adia-wall"},
        Case{.name = "viscous_from_the_right",
             .box = straight,
             .flux_points = lobatto,
             .ldg_beta = "-0.5"},
        Case{.name = "viscous_from_both_sides",
             .box = curved,
             .order = 4,
             .solver_keys = "viscosity-correction = sutherland",
             .ldg_beta = "0.1",
             .wall = "no-slp-isot-wall\ncpTw = 3\nu = 0.2"},
        Case{.name = "viscous_filtered",
             .box = curved,
             .solver_keys = filtered,
             .sections = high_floors,
             .ldg_beta = "0.5"},
        Case{.name = "viscous_local_steps",
             .box = curved,
             .clock_keys = "controller = local-cfl",
             .ldg_beta = "0"},
        Case{.name = "flux_anti_aliasing",
             .box = curved,
             .order = 4,
             .scheme = "rk45",
             .solver_keys = "anti-alias = flux",
             .clock_keys = "controller = pi\natol = 1e-5\nrtol = 1e-5"},
        Case{.name = "artificial_viscosity",
             .box = curved,
             .solver_keys = artificial,
             .sections = keen_sensor,
             .ldg_beta = "0.5",
             .wall = "no-slp-adia-wall"},
        Case{.name = "artificial_viscosity_order_4",
             .box = curved,
             .order = 4,
             .solver_keys = artificial,
             .sections = keen_sensor,
             .ldg_beta = "0.5",
             .wall = "no-slp-adia-wall"},
        Case{.name = "viscous_anti_aliasing_order_4",
             .box = curved,
             .order = 4,
             .solver_keys = "anti-alias = flux",
             .ldg_beta = "0.2"},
        Case{.name = "viscous_anti_aliasing",
             .box = curved,
             .order = 2,
             .solver_keys = "anti-alias = flux, surf-flux\nshock-capturing = artificial-viscosity",
             .sections = keen_sensor,
             .ldg_beta = "0.5",
             .wall = "no-slp-adia-wall"}),
    [](const auto& info) { return info.param.name; });

}  // namespace
}  // namespace squall::test
