// squall export boundary
#include "api/command.hpp"
#include "api/view_commands.hpp"
#include "base/log.hpp"
#include "base/pending_file.hpp"
#include "base/text.hpp"

namespace squall {

ExitCode export_boundary(const ViewFiles& files, ProfileOptions options) {
  return run_alone([&] {
    require_extension(files.output, {".csv"});
    const SolutionReader solution(files.solutions.front());
    const Mesh mesh = mesh_of(files.mesh, solution);
    Config config = solution.config();
    const auto found = options.free_stream ? std::nullopt : find_free_stream(config);
    if (found) options.free_stream = found->value;
    write_lines(files.output, as_csv(wall_profile({mesh, solution, files.force}, config, options)));
    if (found) {
      const auto& [rho, velocity, p] = found->value;
      log::info(
          fmt::format("The free stream is that of [{}]: rho = {:g}, u = {:g}, v = {:g}, p = {:g}.",
                      excerpt(found->name), rho, velocity.x, velocity.y, p));
    } else if (!options.free_stream) {
      log::warning(
          "the case has no uniform, moving free stream, so there is no column cp; give one with "
          "--free-stream RHO U V P");
    }
  });
}

}  // namespace squall
