// Steps that the device takes on its own, against steps with the host in the loop.
//
// With mpi-type = standard the host takes part in every stage, and plugins run at pauses. With
// direct the same case replays as graphs. These tests also run on several ranks.
#include <gmock/gmock.h>

#include "os/text_file.hpp"
#include "partition/ranks.hpp"
#include "plugins/plugins.hpp"
#include "run/time_loop.hpp"
#include "support/box_mesh.hpp"
#include "support/emulator.hpp"
#include "support/scratch_folder.hpp"

namespace squall::test {
namespace {

struct SteeredCase {
  const char* name;
  const char* clock_keys;
  int sample_interval = 1;
  int modal_interval = 0;
  const char* solver_keys = "system = euler";
  bool has_rejections = false;
  const char* kernels = "fused";
  int mass_flow_interval = 0;
};

std::string steered_text(const SteeredCase& c, const std::string& mpi_type,
                         const std::filesystem::path& folder) {
  const std::string flow = R"(
rho = 1 + 0.2*sin(2*pi*x)*cos(3*y + 40*t)
u = 0.4 + 0.3*y
v = 0.2*cos(2*pi*x)
p = 1 + 0.1*sin(2*pi*x + y))";
  const std::string mass_flow = fmt::format(R"(-mass-flow
rho = 1
u = 0.7
v = 0
p = 1
mass-flow-rate = 0.05
alpha = 0.5
eta = 1
tstart = 0.002
nsteps = {}
file = {}/outflow)",
                                            c.mass_flow_interval, folder.string());
  std::string text = fmt::format(
      R"([backend]
periodic-halo = true
kernels = {kernels}
[backend-cuda]
mpi-type = {mpi_type}
[constants]
gamma = 1.4
mu = 0.0002
Pr = 0.7
[solver]
order = 3
{solver_keys}
[solver-time-integrator]
tend = 0.0205
{clock_keys}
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
[soln-bcs-bottom]
type = slp-adia-wall
[soln-bcs-top]
type = char-riem-inv{top}
[soln-ics]{flow}
[soln-plugin-dtstats]
file = {folder}/steps
[soln-plugin-residual]
nsteps = {interval}
file = {folder}/residual
flushsteps = 3
[soln-plugin-fluidforce-bottom]
nsteps = {interval}
file = {folder}/forces
[soln-plugin-sampler]
nsteps = {interval}
file = {folder}/samples
samp-pts = [(0.3, 0.3), (0.7, 0.6)]
[soln-plugin-integrate]
nsteps = {interval}
file = {folder}/sums
int-m = rho*t
[soln-plugin-tavg]
nsteps = {interval}
tstart = 0.003
dt-out = 0.011
mode = windowed
basedir = {folder}
basename = mean-{{n}}
avg-p = p*t
)",
      fmt::arg("mpi_type", mpi_type), fmt::arg("solver_keys", c.solver_keys),
      fmt::arg("clock_keys", c.clock_keys), fmt::arg("folder", folder.string()),
      fmt::arg("interval", c.sample_interval), fmt::arg("flow", flow),
      fmt::arg("kernels", c.kernels), fmt::arg("top", c.mass_flow_interval > 0 ? mass_flow : flow));
  if (c.modal_interval > 0)
    text += fmt::format("[soln-filter]\nnsteps = {}\nalpha = 1\norder = 4\ncutoff = 1",
                        c.modal_interval);
  return text;
}

struct SteeredRun {
  std::vector<double> values;  // The rank's solution comes first, and then the sums of tavg.
  std::vector<std::string> tables;
  Index steps;
  Index rejections;
};

class SteeredSteps : public InScratchFolder, public testing::WithParamInterface<SteeredCase> {
 protected:
  SteeredRun run(std::unique_ptr<Device> device, const std::string& mpi_type,
                 const std::function<void(const Job&)>& inspect = {}) {
    const Communicator world = Communicator::world();
    Config config(steered_text(GetParam(), mpi_type, folder), "case.ini");
    const Job job(world, read_device_settings(Backend::automatic, config),
                  claim_as_gpu(std::move(device), world.rank()));
    const Mesh mesh =
        box_mesh({.columns = 12, .rows = 10, .cells = Cells::mixed, .order = 3, .shuffled = true});
    const Owners owners = partition_mesh(mesh, world.size(), {{1, 1}});
    Simulation simulation(job, config, read_settings(config),
                          {MeshCutter(mesh, owners, world.size()).part(world.rank()), owners}, {},
                          {});
    Outputs outputs({.inputs = {}, .overwrite = true});
    const Observers observers = make_plugins(config, simulation, outputs);
    simulation.start();
    TimeLoop loop(simulation, observers, outputs);
    loop.advance_to(simulation.integrator().end, [] { return false; });
    loop.finish();
    if (inspect) inspect(job);

    SteeredRun result{{}, {}, simulation.step_count(), simulation.steps_rejected()};
    const std::shared_ptr<const HostSolution> solution = simulation.host_solution();
    const RestartData kept = prepare_to_save(simulation, observers);
    for (const Shape shape : all_shapes) {
      const int count = simulation.mesh().part.blocks[shape].size() *
                        simulation.discretisation().element_values(shape);
      for (int i = 0; i < count; ++i) result.values.push_back(solution->value(shape, i));
      for (const ElementArray& array : kept.by_element)
        std::ranges::copy(array.values[shape], std::back_inserter(result.values));
    }
    std::vector names{"steps", "residual", "forces", "samples", "sums"};
    if (GetParam().mass_flow_interval > 0) names.push_back("outflow");
    for (const char* name : names) {
      if (world.is_root())
        result.tables.push_back(read_text_file((folder / name).replace_extension("csv"), 1 << 20));
    }
    return result;
  }
};

TEST_P(SteeredSteps, ChangesNoBitOnAGpu) {
  const SteeredRun with_host = run(std::make_unique<EmulatedGpu>(), "standard");
  const SteeredRun alone = run(std::make_unique<EmulatedGpu>(), "direct", [](const Job& job) {
    EXPECT_GT(static_cast<EmulatedGpu&>(job.device()).replays(), 0);
  });
  EXPECT_GT(alone.steps, 11);
  EXPECT_EQ(alone.rejections > 0, GetParam().has_rejections);
  EXPECT_EQ(alone.tables, with_host.tables);
  EXPECT_TRUE(alone.values == with_host.values);
}

// CPU ranks do not wait to be asked, so they race each other through the shared window.
TEST_P(SteeredSteps, ChangesNoBitOnRanksThatRace) {
  const SteeredRun through_mpi = run(std::make_unique<CpuDevice>(), "standard");
  const SteeredRun direct = run(std::make_unique<CpuDevice>(), "direct");
  EXPECT_EQ(direct.tables, through_mpi.tables);
  EXPECT_TRUE(direct.values == through_mpi.values);
}

constexpr const char* fixed_dt = "scheme = tvd-rk3\ndt = 0.001";
constexpr const char* by_error =
    "scheme = rk45\ncontroller = pi\ndt = 0.02\natol = 4e-6\nrtol = 4e-6\nsafety-fact = 1";
constexpr const char* by_waves = "scheme = tvd-rk3\ncontroller = cfl\ncfl = 0.5";
constexpr const char* with_viscosity = "system = navier-stokes";
constexpr const char* with_shocks = "system = euler\nshock-capturing = entropy-filter";

INSTANTIATE_TEST_SUITE_P(
    , SteeredSteps,
    testing::Values(
        SteeredCase{"fixed", fixed_dt}, SteeredCase{"fixed_filtered", fixed_dt, 1, 3, with_shocks},
        SteeredCase{"fixed_viscous", fixed_dt, 2, 1, with_viscosity},
        SteeredCase{"pi", by_error, 1, 0, "system = euler", true},
        SteeredCase{"pi_viscous", by_error, 3, 2, with_viscosity, true},
        SteeredCase{"pi_with_pauses", by_error, 11, 9, "system = euler", true},
        SteeredCase{"pi_of_four_stages",
                    "scheme = rk34\ncontroller = pi\ndt = 0.02\natol = 4e-5\nrtol = 4e-5", 5, 0,
                    "system = euler", true},
        SteeredCase{"pi_matrix", by_error, 3, 2, with_viscosity, true, "matrix"},
        SteeredCase{"pi_mass_flow", by_error, 2, 0, "system = euler", true, "fused", 3},
        SteeredCase{"fixed_mass_flow", fixed_dt, 5, 0, "system = euler", false, "fused", 1},
        SteeredCase{"cfl_matrix", by_waves, 2, 3, with_shocks, false, "matrix", 7},
        SteeredCase{"cfl", by_waves},
        SteeredCase{"cfl_in_last_stage", by_waves, 3, 0,
                    "system = navier-stokes\nshock-capturing = entropy-filter"},
        SteeredCase{"cfl_filtered", by_waves, 2, 3, with_shocks},
        SteeredCase{"cfl_viscous", "scheme = rk4\ncontroller = cfl\ncfl = 0.5\ncfl-nsteps = 3", 1,
                    0, with_viscosity},
        SteeredCase{
            "local_cfl",
            "scheme = rk4\ncontroller = local-cfl\ncfl = 0.5\ndt = 0.001\nresidual-nsteps = 7", 1,
            0, with_viscosity}),
    [](const auto& info) { return info.param.name; });

}  // namespace
}  // namespace squall::test
