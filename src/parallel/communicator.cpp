#include "parallel/communicator.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <numeric>
#include <optional>
#include <thread>

#include "base/ranges.hpp"
#include "base/text.hpp"
#include "os/launcher.hpp"

namespace squall {
namespace {

// Counting items, not bytes, lets a message pass 2 GiB.
class ItemType {
 public:
  explicit ItemType(int bytes) {
    MPI_Type_contiguous(bytes, MPI_BYTE, &type_);
    MPI_Type_commit(&type_);
  }
  ItemType(const ItemType&) = delete;
  ItemType& operator=(const ItemType&) = delete;
  ~ItemType() { MPI_Type_free(&type_); }

  MPI_Datatype get() const { return type_; }

 private:
  MPI_Datatype type_ = MPI_DATATYPE_NULL;
};

std::vector<int> offsets_of(const std::vector<int>& counts) {
  std::vector<int> offsets(counts.size());
  std::exclusive_scan(counts.begin(), counts.end(), offsets.begin(), 0);
  return offsets;
}

std::string thread_setting() {
  return lower_case(environment_variable("SQUALL_MPI_THREADS").value_or(""));
}

}  // namespace

MpiSession::MpiSession(bool is_alone) {
  MPI_Initialized(&was_running_);
  if (was_running_ != 0) return;
  const std::vector<std::string> inherited = launcher_variables();
  const bool has_launcher = Launcher().local_rank.has_value();
  // Without a launcher, Open MPI 4 would spend a third of a second starting a daemon.
  setenv("OMPI_MCA_ess_singleton_isolated", "1", 0);
  // Such processes all get one session directory, which one may remove as another makes it.
  if (!has_launcher) setenv("OMPI_MCA_orte_create_session_dirs", "0", 0);
  // Open MPI would pass GPU memory from a rank to itself, as periodic-halo asks, 16 KiB at a time.
  setenv("OMPI_MCA_btl_self_max_send_size", "1048576", 0);
  // In a step of srun, such as an interactive shell, Open MPI gives up unless Slurm offers it PMI.
  // It detects Slurm by the list of nodes, which a lone process therefore hides while MPI starts.
  const std::optional<std::string> nodes = environment_variable("SLURM_NODELIST");
  is_alone |= environment_variable("SLURM_STEP_NUM_TASKS") == "1" && Launcher().tasks == 1;
  if (is_alone && !environment_variable("PMIX_RANK")) unsetenv("SLURM_NODELIST");
  int provided = 0;
  const int wanted = thread_setting() == "funneled" ? MPI_THREAD_FUNNELED : MPI_THREAD_MULTIPLE;
  MPI_Init_thread(nullptr, nullptr, wanted, &provided);
  // A launcher that this process starts would fail on the variables that MPI and we have added.
  for (const std::string& name : launcher_variables()) {
    if (!has_launcher && !contains(inherited, name)) unsetenv(name.c_str());
  }
  if (nodes) setenv("SLURM_NODELIST", nodes->c_str(), 1);
}

MpiSession::~MpiSession() {
  if (was_running_ == 0) MPI_Finalize();
}

void MpiSession::abort(ExitCode code) {
  MPI_Abort(MPI_COMM_WORLD, static_cast<int>(code));
  std::_Exit(static_cast<int>(code));
}

void MpiSession::check_thread_setting() {
  const std::string setting = thread_setting();
  if (setting.empty() || setting == "multiple" || setting == "funneled") return;
  throw bad_environment("SQUALL_MPI_THREADS is '{}', but must be multiple or funneled",
                        excerpt(setting));
}

bool MpiSession::has_ended() {
  int has_ended = 0;
  MPI_Finalized(&has_ended);
  return has_ended != 0;
}

int MpiSession::ranks() {
  int count = 0;
  MPI_Comm_size(MPI_COMM_WORLD, &count);
  return count;
}

int MpiSession::thread_level() {
  int provided = 0;
  MPI_Query_thread(&provided);
  return provided;
}

std::string MpiSession::library() {
  std::array<char, MPI_MAX_LIBRARY_VERSION_STRING> text{};
  int length = 0;
  MPI_Get_library_version(text.data(), &length);
  std::string name(text.data());
  std::replace(name.begin(), name.end(), '\t', ' ');
  const auto both_spaces = [](char a, char b) { return a == ' ' && b == ' '; };
  name.erase(std::unique(name.begin(), name.end(), both_spaces), name.end());
  return name.substr(0, name.find_first_of(",\n"));
}

Communicator::Communicator(MPI_Comm handle) : handle_(handle) {
  MPI_Comm_rank(handle, &rank_);
  MPI_Comm_size(handle, &size_);
}

Communicator::~Communicator() {
  if (!MpiSession::has_ended()) MPI_Comm_free(&handle_);
}

Communicator Communicator::from_fortran(int handle) {
  if (MPI_Comm_f2c(handle) == MPI_COMM_NULL)
    throw bad_input(
        "the communicator is MPI_COMM_NULL; load the case only on the ranks that are in it");
  return duplicate_of(MPI_Comm_f2c(handle));
}

Communicator Communicator::duplicate_of(MPI_Comm handle) {
  MPI_Comm copy = MPI_COMM_NULL;
  MPI_Comm_dup(handle, &copy);
  return Communicator(copy);
}

Communicator Communicator::on_this_node() const {
  MPI_Comm node = MPI_COMM_NULL;
  MPI_Comm_split_type(handle_, MPI_COMM_TYPE_SHARED, rank_, MPI_INFO_NULL, &node);
  return Communicator(node);
}

void Communicator::collective_try(const std::function<void()>& work) const {
  ExitCode code = ExitCode::done;
  std::string message;
  try {
    work();
  } catch (const std::exception&) {
    const Error error = current_error();
    code = error.code();
    message = error.what();
  }
  const std::vector<ExitCode> codes = allgather(code);
  for (int rank = 0; rank < size_; ++rank) {
    if (codes[rank] == ExitCode::done) continue;
    broadcast(message, rank);
    throw SharedError({codes[rank], message});
  }
}

void Communicator::broadcast(std::string& text, int from) const {
  int length = static_cast<int>(text.size());
  MPI_Bcast(&length, 1, MPI_INT, from, handle_);
  text.resize(length);
  MPI_Bcast(text.data(), length, MPI_CHAR, from, handle_);
}

std::vector<std::string> Communicator::allgather(const std::string& text) const {
  const std::vector<int> lengths = allgather(static_cast<int>(text.size()));
  const std::vector<int> offsets = offsets_of(lengths);
  const std::vector<char> characters = allgatherv<char>(text);
  std::vector<std::string> texts(size_);
  for (int rank = 0; rank < size_; ++rank)
    texts[rank].assign(characters.data() + offsets[rank], lengths[rank]);
  return texts;
}

bool Communicator::any(bool value) const {
  int flag = value ? 1 : 0;
  MPI_Allreduce(MPI_IN_PLACE, &flag, 1, MPI_INT, MPI_MAX, handle_);
  return flag != 0;
}

void Communicator::gather_items(const void* items, std::size_t count, int item_bytes,
                                const std::function<void*(std::size_t)>& make_room) const {
  const std::vector<int> counts = allgather(static_cast<int>(count));
  const std::vector<int> offsets = offsets_of(counts);
  const ItemType type(item_bytes);
  MPI_Allgatherv(items, counts[rank_], type.get(), make_room(offsets.back() + counts.back()),
                 counts.data(), offsets.data(), type.get(), handle_);
}

void Communicator::gather_quietly(std::span<const std::byte> own, const std::vector<int>& counts,
                                  std::byte* joined) const {
  const std::vector<int> offsets = offsets_of(counts);
  MPI_Request request = MPI_REQUEST_NULL;
  MPI_Igatherv(own.data(), static_cast<int>(own.size()), MPI_BYTE, joined, counts.data(),
               offsets.data(), MPI_BYTE, root, handle_, &request);
  for (int done = 0; MPI_Test(&request, &done, MPI_STATUS_IGNORE), done == 0;) {
    std::this_thread::sleep_for(std::chrono::microseconds(100));
  }
}

void Communicator::send_items(const void* items, std::size_t count, int item_bytes, int to) const {
  MPI_Send(items, static_cast<int>(count), ItemType(item_bytes).get(), to, 0, handle_);
}

void Communicator::receive_items(int item_bytes, int from,
                                 const std::function<void*(std::size_t)>& make_room) const {
  const ItemType type(item_bytes);
  MPI_Status status;
  MPI_Probe(from, 0, handle_, &status);
  int count = 0;
  MPI_Get_count(&status, type.get(), &count);
  MPI_Recv(make_room(count), count, type.get(), from, 0, handle_, MPI_STATUS_IGNORE);
}

}  // namespace squall
