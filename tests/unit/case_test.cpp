// The library's Case, as a program of a user's would drive it.
#include "squall/case.hpp"

#include <gtest/gtest.h>
#include <mpi.h>
#include <unistd.h>

#include <cmath>
#include <fstream>

#include "support/refusal.hpp"

namespace squall::test {
namespace {

// A source raises the density of a gas at rest as 1 + t, which RK4 integrates exactly.
class LibraryCase : public testing::Test {
 protected:
  LibraryCase() {
    std::ofstream(files.config) << R"([constants]
gamma = 1.4
[solver]
system = euler
order = 1
[solver-time-integrator]
scheme = rk4
tend = 0.1
dt = 0.02
[solver-interfaces]
riemann-solver = rusanov
[solver-interfaces-line]
flux-pts = gauss-legendre
[solver-elements-quad]
soln-pts = gauss-legendre
[solver-source-terms]
rho = 1
[soln-ics]
rho = 1
u = 0
v = 0
p = 2
)";
  }
  void TearDown() override { std::filesystem::remove(files.config); }

  CaseFiles files{SQUALL_SOURCE "/meshes/vortex.msh",
                  testing::TempDir() + "case-" + std::to_string(getpid()) + ".ini"};
};

TEST_F(LibraryCase, IsSteeredMeasuredAndReset) {
  files.settings = {"constants.rate=2/2", "solver-source-terms.rho=rate"};
  Case flow(files, Backend::cpu);
  const Case::State start = flow.save();
  flow.advance_to(0.04);
  flow.set_constant("rate", -3);
  flow.advance_to(0.1);
  EXPECT_NEAR(flow.sample({{1, 2, 0}}, {"rho"}).front(), 1 + 0.04 - 3 * 0.06, 1e-10);
  const Flow last = flow.flow();
  EXPECT_THAT(refusal([&] { flow.set_constant("gamma", 2); }), testing::HasSubstr("is fixed"));

  flow.reset(start);
  std::vector<double> primitives(4 * last.values("rho").size(), 2);
  flow.set_solution(primitives);
  EXPECT_FALSE(flow.advance_to(0.02, [] { return true; }));
  EXPECT_NEAR(flow.flow().integrate("rho"), 400 * 2.02, 1e-8);
  const Triangulation mesh = last.triangulate({"rho"}, {}, 1);
  EXPECT_EQ(2 * mesh.triangles.size(), mesh.values.size());
  EXPECT_NEAR(mesh.values.back(), 0.86, 1e-9);
}

TEST_F(LibraryCase, LandsOnATimeAndGivesItsSolution) {
  Case flow(files, Backend::cpu);
  flow.advance_to(0.05);
  EXPECT_EQ(flow.time(), 0.05);
  EXPECT_FALSE(flow.at_end());
  const std::vector<SolutionPoint> points = flow.solution();
  ASSERT_EQ(4 * std::ssize(points), flow.statistics().degrees_of_freedom);
  constexpr double mesh_noise = 1e-10;  // Gmsh placed the periodic sides' nodes to about 1e-11.
  for (const SolutionPoint& point : points) {
    ASSERT_NEAR(point.rho, 1.05, mesh_noise);
    ASSERT_NEAR(point.p, 2, mesh_noise);
    ASSERT_NEAR(std::hypot(point.u, point.v), 0, mesh_noise);
  }
}

TEST_F(LibraryCase, StopsAtTheEndAndCountsItsSteps) {
  Case first(files, Backend::cpu);
  Case flow = std::move(first);
  flow.advance_to(7);
  EXPECT_EQ(flow.time(), 0.1);
  EXPECT_TRUE(flow.at_end());
  EXPECT_EQ(flow.statistics().steps, 5);
  EXPECT_EQ(flow.statistics().evaluations, 20);
}

TEST_F(LibraryCase, LeavesItsCallersMessagesAlone) {
  std::ofstream(files.config, std::ios::app) << "[backend]\nperiodic-halo = true\n";
  const std::array tags{0, 1, 2};
  std::array<MPI_Request, tags.size()> requests{};
  for (const int& tag : tags) MPI_Isend(&tag, 1, MPI_INT, 0, tag, MPI_COMM_WORLD, &requests[tag]);
  Case(files, Backend::cpu).advance_to(0.02);
  for (const int tag : tags) {
    int received = -1;
    MPI_Recv(&received, 1, MPI_INT, 0, tag, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    EXPECT_EQ(received, tag);
  }
  MPI_Waitall(requests.size(), requests.data(), MPI_STATUSES_IGNORE);
}

TEST_F(LibraryCase, ThrowsBadInput) {
  files.mesh = "none.msh";
  EXPECT_THAT(refusal([&] { return Case(files, Backend::cpu); }), testing::HasSubstr("none.msh"));
}

}  // namespace
}  // namespace squall::test
