#include "api/command.hpp"

#include "base/log.hpp"
#include "base/text.hpp"

namespace squall {
namespace {

// Tasks that are not in one MPI world would each run the whole case, and write the same files.
void require_joined_tasks() {
  const int tasks = Launcher().tasks;
  if (tasks == 1 || MpiSession::ranks() > 1) return;
  throw bad_environment(
      "the launcher started {} tasks, but this one is alone in its MPI world. Give srun the --mpi "
      "that suits {}, such as --mpi=pmix (see srun --mpi=list), or use that library's own mpiexec; "
      "for a run on one rank, use mpiexec -n 1",
      tasks, MpiSession::library());
}

}  // namespace

Preparation::Preparation(Backend backend, const std::function<Config()>& load) {
  try {
    config_ = load();
    settings_ = read_device_settings(backend, config_);
    if (const std::optional<int> local_rank = Launcher().local_rank) {
      claim_ = claim_gpu(settings_, *local_rank);
    }
  } catch (const std::exception&) {
    failure_ = std::current_exception();
  }
}

std::unique_ptr<Job> Preparation::make_job(const Communicator& world) {
  world.collective_try([&] {
    if (failure_) std::rethrow_exception(failure_);
    require_joined_tasks();
    MpiSession::check_thread_setting();
  });
  return std::make_unique<Job>(world, settings_, std::move(claim_));
}

void start_lasting_mpi() {
  static const MpiSession session;
}

ExitCode run_on_ranks(const std::function<ExitCode(const Communicator&)>& work) {
  const MpiSession mpi;
  const Communicator world = Communicator::world();
  if (!world.is_root()) log::mute();
  ExitCode code = ExitCode::done;
  try {
    code = work(world);
  } catch (const SharedError& error) {
    if (world.is_root()) log::error(error.what());
    code = error.code();
  } catch (const std::exception&) {
    const Error error = current_error();
    log::error(world.size() == 1 ? error.what()
                                 : fmt::format("rank {}: {}", world.rank(), error.what()));
    if (world.size() > 1) MpiSession::abort(error.code());
    code = error.code();
  }
  world.allgather(0);  // A launcher may kill the root as soon as another rank exits.
  return code;
}

ExitCode run_on_devices(Backend backend, const std::function<Config()>& load,
                        const std::function<ExitCode(const Job&, Config&)>& work) {
  Preparation preparation(backend, load);
  return run_on_ranks([&](const Communicator& world) {
    return work(*preparation.make_job(world), preparation.config());
  });
}

bool is_one_of_several_ranks() {
  const Launcher launcher;
  return launcher.starts_mpi && launcher.tasks > 1;
}

ExitCode run_alone(const std::function<void()>& work) {
  if (!is_one_of_several_ranks()) return run_without_mpi(work);
  return run_on_ranks([&](const Communicator& world) {
    if (world.size() > 1)
      log::warning(fmt::format("this command uses only the first of its {} ranks", world.size()));
    world.collective_try([&] {
      if (world.is_root()) work();
    });
    return ExitCode::done;
  });
}

ExitCode run_without_mpi(const std::function<void()>& work) {
  try {
    work();
    return ExitCode::done;
  } catch (const std::exception&) {
    const Error error = current_error();
    log::error(error.what());
    return error.code();
  }
}

}  // namespace squall
