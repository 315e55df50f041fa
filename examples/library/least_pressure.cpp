// Follows the point of least pressure in each rank's part of a case.
//   least_pressure meshes/vortex.msh configs/vortex.ini
#include <algorithm>
#include <iostream>
#include <squall/case.hpp>

int main(int argc, char** argv) {
  if (argc != 3) {
    std::cerr << "usage: least_pressure MESH CASE.ini\n";
    return 2;
  }
  try {
    squall::Case run({.mesh = argv[1], .config = argv[2]});
    while (!run.at_end()) {
      run.advance_to(run.time() + 4);
      const auto least = std::ranges::min(run.solution(), {}, &squall::SolutionPoint::p);
      std::cout << "t = " << run.time() << ": p = " << least.p << " at " << least.x << ", "
                << least.y << '\n';
    }
    const squall::Statistics statistics = run.statistics();
    if (run.rank() == 0)
      std::cout << statistics.steps << " steps at " << statistics.gdof_per_second << " GDoF/s\n";
  } catch (const squall::Error& error) {
    std::cerr << error.what() << '\n';
    return static_cast<int>(error.code());
  }
}
