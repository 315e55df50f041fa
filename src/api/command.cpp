#include "api/command.hpp"

#include "base/log.hpp"
#include "base/text.hpp"

namespace squall {

std::string_view version() {
  return SQUALL_VERSION;
}

ExitCode run_command(Backend backend, const std::filesystem::path& config_path,
                     const std::function<void(const Job&, Config&)>& work) {
  // The GPU's context must come before MPI, and errors must wait until the ranks can agree on one.
  Config config("", "");
  DeviceSettings settings;
  GpuClaim claim;
  std::exception_ptr failure;
  try {
    if (!config_path.empty()) config = Config::load(config_path);
    settings = read_device_settings(backend, config);
    if (const std::optional<int> local_rank = launcher_local_rank(environment_variable)) {
      claim = claim_gpu(settings, *local_rank);
    }
  } catch (const std::exception&) {
    failure = std::current_exception();
  }

  const MpiSession mpi;
  const Communicator world = Communicator::world();
  if (!world.is_root()) log::mute();
  try {
    world.together([&] {
      if (failure) std::rethrow_exception(failure);
    });
    work(Job(world, settings, std::move(claim)), config);
    return ExitCode::done;
  } catch (const SharedError& error) {
    if (world.is_root()) log::error(error.what());
    world.all(0);  // a launcher may kill the root as soon as another rank exits
    return error.code();
  } catch (const std::exception&) {
    const Error error = current_error();
    log::error(world.size() == 1 ? error.what()
                                 : fmt::format("rank {}: {}", world.rank(), error.what()));
    if (world.size() > 1) MpiSession::abort(error.code());
    return error.code();
  }
}

}  // namespace squall
