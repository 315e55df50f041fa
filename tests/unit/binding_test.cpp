// Which rank gets which GPU, over made-up nodes.
#include "device/binding.hpp"

#include <map>

#include "parallel/cuda_awareness.hpp"
#include "parallel/placement.hpp"
#include "parallel/threads.hpp"
#include "support/refusal.hpp"
#include "support/scratch_folder.hpp"

namespace squall::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

Environment environment(std::map<std::string, std::string> variables) {
  return [variables = std::move(variables)](const std::string& name) -> std::optional<std::string> {
    if (!variables.contains(name)) return std::nullopt;
    return variables.at(name);
  };
}

DeviceId device_id(const std::string& value) {
  Config config("[backend-cuda]\ndevice-id = " + value, "case.ini");
  return read_device_id(config.section("backend-cuda"));
}

std::vector<Gpu> gpus(int count, int host = 0) {
  std::vector<Gpu> list(count);
  for (int i = 0; i < count; ++i)
    list[i] = {"H100", fmt::format("GPU-abcd{:02}{:02}-1234", host, i)};
  return list;
}

// Each node is {ranks, GPUs}.
std::vector<RankPlacement> placement(const std::vector<std::array<int, 2>>& nodes) {
  std::vector<RankPlacement> placements;
  for (int host = 0; host < std::ssize(nodes); ++host) {
    const std::vector<Gpu> visible = gpus(nodes[host][1], host);
    for (int local_rank = 0; local_rank < nodes[host][0]; ++local_rank) {
      RankPlacement& placement = placements.emplace_back();
      placement.host = fmt::format("node{}", host);
      for (const Gpu& gpu : visible) placement.visible_gpus += gpu.uuid + ' ';
      placement.problem = "the cause";
      if (visible.empty()) continue;
      placement.gpu_index = gpu_candidates({}, local_rank, visible).at(0);
      placement.gpu_uuid = visible[placement.gpu_index].uuid;
    }
  }
  return placements;
}

TEST(LocalRank, ComesFromTheLauncherBeforeSlurm) {
  EXPECT_EQ(Launcher(environment({{"SLURM_LOCALID", "3"}})).local_rank, 3);
  for (const char* name : {"OMPI_COMM_WORLD_LOCAL_RANK", "MPI_LOCALRANKID"}) {
    EXPECT_EQ(Launcher(environment({{"SLURM_LOCALID", "0"}, {name, "2"}})).local_rank, 2);
  }
  EXPECT_EQ(Launcher(environment({{"OMPI_COMM_WORLD_RANK", "5"}})).local_rank, std::nullopt);
}

TEST(TaskCount, ComesFromTheLauncherBeforeSlurm) {
  EXPECT_EQ(Launcher(environment({{"SLURM_NTASKS", "4"}})).tasks, 1);
  EXPECT_EQ(Launcher(environment({{"SLURM_STEP_NUM_TASKS", "4"}})).tasks, 4);
  EXPECT_EQ(
      Launcher(environment({{"SLURM_STEP_NUM_TASKS", "4"}, {"OMPI_COMM_WORLD_SIZE", "1"}})).tasks,
      1);
}

TEST(DeviceId, PicksCandidates) {
  EXPECT_THAT(gpu_candidates(device_id("local-rank"), 6, gpus(4)), ElementsAre(2));
  EXPECT_THAT(gpu_candidates(device_id("local-rank"), 3, gpus(1)), ElementsAre(0));
  EXPECT_THAT(gpu_candidates(device_id("round-robin"), 2, gpus(4)), ElementsAre(2, 3, 0, 1));
  EXPECT_THAT(gpu_candidates(device_id("1"), 3, gpus(4)), ElementsAre(1));
  EXPECT_THAT(gpu_candidates(device_id("GPU-abcd0003-1234"), 0, gpus(4)), ElementsAre(3));
  EXPECT_THAT(gpu_candidates(device_id("ABCD0002"), 0, gpus(4)), ElementsAre(2));
  EXPECT_THAT(gpu_candidates(device_id("4"), 0, gpus(4)), IsEmpty());
  EXPECT_THAT(gpu_candidates(device_id("GPU-ffffffff"), 0, gpus(4)), IsEmpty());
  EXPECT_THAT(refusal([] { device_id("local_rank"); }), HasSubstr("case.ini:2"));
  EXPECT_THAT(refusal([] { device_id("-1"); }), HasSubstr("not '-1'"));
}

TEST(Placements, UnevenNodesGiveEachRankItsOwnGpu) {
  const std::vector<RankPlacement> placements = placement({{4, 4}, {1, 1}, {2, 8}});
  require_one_backend(Backend::automatic, placements);
  EXPECT_EQ(distinct_gpus(placements).size(), 7);
  EXPECT_EQ(sharing_warning(placements), std::nullopt);
}

TEST(Placements, MoreRanksThanGpusShare) {
  const std::vector<RankPlacement> placements = placement({{2, 2}, {6, 2}});
  EXPECT_EQ(distinct_gpus(placements).size(), 4);
  EXPECT_THAT(sharing_warning(placements).value_or(""), HasSubstr("3 ranks share GPU 0 on node1"));
}

TEST(Placements, RanksNeedSeeOnlyTheGpusOfTheirOwnNode) {
  std::vector<RankPlacement> placements = placement({{2, 4}, {2, 2}});
  EXPECT_TRUE(see_each_others_gpus(placements));
  placements[3].visible_gpus = placements[3].gpu_uuid + ' ';  // Slurm's --gpus-per-task does this.
  EXPECT_FALSE(see_each_others_gpus(placements));
}

TEST(Placements, BackEndsAreNeverMixed) {
  const auto refused = [](Backend backend, const std::vector<RankPlacement>& placements) {
    return refusal([&] { require_one_backend(backend, placements); }, ExitCode::environment);
  };
  EXPECT_THAT(refused(Backend::automatic, placement({{2, 2}, {2, 0}})),
              AllOf(HasSubstr("rank 2 on node1"), HasSubstr("2 of 4"), HasSubstr("the cause")));
  EXPECT_THAT(refused(Backend::cuda, placement({{1, 0}})), HasSubstr("rank 0 on node0"));
  EXPECT_NO_THROW(require_one_backend(Backend::automatic, placement({{2, 0}, {2, 0}})));
}

TEST(MissingGpu, HasItsLikelyCause) {
  const Environment hidden = environment({{"CUDA_VISIBLE_DEVICES", ""}, {"SLURM_JOB_ID", "1"}});
  EXPECT_THAT(explain_no_gpu(0, 13000, hidden), HasSubstr("no NVIDIA driver"));
  EXPECT_THAT(explain_no_gpu(12040, 13000, hidden), HasSubstr("supports CUDA 12.4"));
  EXPECT_THAT(explain_no_gpu(13000, 12080, hidden), HasSubstr("CUDA_VISIBLE_DEVICES=''"));
  EXPECT_THAT(explain_no_gpu(13000, 13000, environment({{"SLURM_JOB_ID", "1"}})),
              HasSubstr("--gpus-per-node"));
}

TEST(MpiType, DevicePointersGoOnlyWhereTheyAreSafe) {
  using enum CudaAwareness;
  EXPECT_EQ(resolve_mpi_type(MpiType::automatic, yes), MpiType::cuda_aware);
  for (const CudaAwareness doubt : {unknown, gpus_hidden, ucx_in_doubt}) {
    EXPECT_EQ(resolve_mpi_type(MpiType::automatic, doubt), MpiType::standard);
    EXPECT_EQ(resolve_mpi_type(MpiType::cuda_aware, doubt), MpiType::cuda_aware);
  }
  EXPECT_EQ(resolve_mpi_type(MpiType::cuda_aware, no), MpiType::standard);
  EXPECT_EQ(resolve_mpi_type(MpiType::cuda_aware, switched_off), MpiType::standard);
  EXPECT_EQ(resolve_mpi_type(MpiType::standard, yes), MpiType::standard);
}

TEST(Threads, ShareCoresWithoutOversubscribing) {
  const CoreSet socket(0xfff);
  EXPECT_EQ(fair_thread_count(socket, {socket}), 12);
  EXPECT_EQ(fair_thread_count(socket, {socket, socket, socket, socket << 12}), 4);
  EXPECT_EQ(fair_thread_count(socket, std::vector(5, socket)), 2);
  EXPECT_EQ(fair_thread_count(CoreSet(1), std::vector(3, CoreSet(1))), 1);
}

using Cores = InScratchFolder;

TEST_F(Cores, WarnsOfRanksFarFromTheirGpus) {
  write("local_cpulist", "4-7,12\n");
  std::vector<RankPlacement> placements(2);
  placements[0].cores = 0b00110000;
  placements[1].cores = 0b00001011;
  EXPECT_EQ(distance_warning(placements), std::nullopt);

  placements[0].gpu_cores = placements[1].gpu_cores = cores_near(folder);
  EXPECT_THAT(distance_warning(placements).value_or(""),
              HasSubstr("rank 1 has cores 0-1,3, and its GPU is nearest 4-7,12."));
  placements.pop_back();
  EXPECT_EQ(distance_warning(placements), std::nullopt);
  EXPECT_TRUE(cores_near(folder / "absent").none());
}

}  // namespace
}  // namespace squall::test
