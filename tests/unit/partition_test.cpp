#include <algorithm>
#include <numeric>

#include "partition/layout.hpp"
#include "partition/locate.hpp"
#include "support/box_mesh.hpp"
#include "support/refusal.hpp"

namespace squall::test {
namespace {

constexpr PerShape<int> costs{{{2, 1}}};

MeshPart whole(const Box& box) {
  const Mesh mesh = box_mesh(box);
  const Owners owners = partition_mesh(mesh, 1, costs);
  return MeshCutter(mesh, owners, 1).part(0);
}

std::vector<int> costs_by_rank(const Owners& owners, int ranks) {
  std::vector<int> sums(ranks);
  for (const Shape shape : all_shapes) {
    for (const int rank : owners[shape]) sums.at(rank) += costs[shape];
  }
  return sums;
}

TEST(Ranks, BalanceTheCostOfMixedElements) {
  const Mesh mesh = box_mesh({.columns = 60, .rows = 50, .cells = Cells::mixed});
  for (const int sum : costs_by_rank(partition_mesh(mesh, 5, costs), 5)) EXPECT_NEAR(sum, 1200, 30);
}

TEST(Ranks, BalanceCostsWhoseSumPasses32Bits) {
  const Mesh mesh = box_mesh({.columns = 60, .rows = 50, .cells = Cells::mixed});
  const Owners owners = partition_mesh(mesh, 5, {{{2'000'000, 1'000'000}}});
  for (const int sum : costs_by_rank(owners, 5)) EXPECT_NEAR(sum, 1200, 30);
}

TEST(Ranks, AreNeverEmpty) {
  const Mesh mesh = box_mesh({.columns = 2, .rows = 4});
  for (int ranks = 1; ranks <= 8; ++ranks) {
    EXPECT_THAT(costs_by_rank(partition_mesh(mesh, ranks, costs), ranks),
                testing::Each(testing::Gt(0)));
  }
  EXPECT_THAT(refusal([&] { partition_mesh(mesh, 9, costs); }), testing::HasSubstr("9 ranks"));
}

std::vector<int> perimeters(const PatchLayout& layout, Shape shape) {
  const BlockLayout& block = layout.blocks[shape];
  std::vector<int> counts(block.patch_count());
  for (std::size_t element = 0; element < block.storage_indices.size(); ++element) {
    for (const FaceSlots& slots : block.slots[element]) {
      counts[block.storage_indices[element] / block.capacity] +=
          slots.read != FaceSlots::none ? 1 : 0;
    }
  }
  return counts;
}

TEST(Patches, AreIdealOnAGridInAnyOrder) {
  for (const bool shuffled : {false, true}) {
    const PatchLayout layout = make_layout(whole({.columns = 64, .rows = 32, .shuffled = shuffled}),
                                           {{{{32, 36}, {64, 36}, {1, 6}}}}, false);
    EXPECT_THAT(perimeters(layout, Shape::quad), testing::Each(24));
    EXPECT_EQ(layout.blocks[Shape::quad].patch_count(), 64);
  }
}

TEST(Patches, HoldEveryElementOnceWithinTheLimits) {
  const MeshPart part = whole({.columns = 37, .rows = 23, .cells = Cells::mixed, .shuffled = true});
  const PatchLayout layout = make_layout(part, {{{{32, 26}, {32, 20}, {1, 6}}}}, false);
  EXPECT_THAT(perimeters(layout, Shape::quad), testing::Each(testing::Le(26)));
  EXPECT_THAT(perimeters(layout, Shape::tri), testing::Each(testing::Le(20)));
  for (const Shape shape : {Shape::quad, Shape::tri}) {
    std::vector<int> placed = layout.blocks[shape].elements;
    std::erase(placed, no_element);
    std::vector<int> all(part.blocks[shape].size());
    std::iota(all.begin(), all.end(), 0);
    EXPECT_TRUE(std::ranges::is_permutation(placed, all));
  }
}

TEST(Slots, EachHasOneReaderAndOneWriterWithHaloPatchesFirst) {
  const Mesh mesh = box_mesh({.columns = 30, .rows = 30, .cells = Cells::mixed, .shuffled = true});
  const Owners owners = partition_mesh(mesh, 3, costs);
  const PatchLayout layout =
      make_layout(MeshCutter(mesh, owners, 3).part(1), {{{{8, 14}, {8, 12}, {1, 6}}}}, false);

  std::vector<int> uses(layout.local_slots + layout.halo_slots);
  for (const BlockLayout& block : layout.blocks.values) {
    for (std::size_t element = 0; element < block.storage_indices.size(); ++element) {
      for (const auto [read, write] : block.slots[element]) {
        if (read == FaceSlots::none) continue;
        uses.at(read) += 1;
        uses.at(write) += 10;
        const bool on_halo_patch =
            block.storage_indices[element] / block.capacity < block.halo_patches;
        EXPECT_TRUE(on_halo_patch || std::max(read, write) < layout.local_slots);
      }
    }
  }
  EXPECT_GT(layout.halo_slots, 0);
  EXPECT_THAT(uses, testing::Each(11));
}

TEST(Locate, FindsPointsInThinSlantedElementsAndOnTheirSides) {
  Mesh mesh = box_mesh({.cells = Cells::mixed, .order = 2, .periodic = false});
  for (Point& node : mesh.nodes)
    node = Point{30, 10} + node.x * Point{0.8, 0.6} + 1e-6 * node.y * Point{-0.6, 0.8};
  const MeshPart part = MeshCutter(mesh, partition_mesh(mesh, 1, costs), 1).part(0);
  std::vector<Point> points;
  for (const PartBlock& block : part.blocks.values)
    points.insert(points.end(), block.nodes.begin(), block.nodes.end());
  EXPECT_EQ(locate_points(part, points).size(), points.size());
  EXPECT_TRUE(locate_points(part, std::array{Point{30.4, 10.31}}).empty());
}

}  // namespace
}  // namespace squall::test
