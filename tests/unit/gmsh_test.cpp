#include "io/gmsh/reader.hpp"

#include <bit>
#include <regex>

#include "io/gmsh/elements.hpp"
#include "mesh/blending.hpp"
#include "support/refusal.hpp"

namespace squall::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// The mesh has a square and, to its right, two triangles. It is periodic in x.
const std::string version_2 = R"($MeshFormat
2.2 0 8
$EndMeshFormat
$PhysicalNames
4
1 1 "Wall"
1 2 "periodic_0_l"
1 3 "periodic-0-r"
2 4 "fluid"
$EndPhysicalNames
$Nodes
6
1 0 0 0
2 1 0 0
3 2 0 0
4 0 1 0
5 1 1 0
6 2 1 0
$EndNodes
$Elements
9
1 1 2 1 1 1 2
2 1 2 1 1 2 3
3 1 2 1 1 4 5
4 1 2 1 1 5 6
5 1 2 2 2 1 4
6 1 2 3 3 3 6
7 3 2 4 1 1 2 5 4
8 2 2 4 1 2 3 6
9 2 2 4 1 2 6 5
$EndElements
)";

const std::string version_4 = R"($MeshFormat
4.1 0 8
$EndMeshFormat
$PhysicalNames
3
1 1 "wall"
1 2 "periodic_0_l"
1 3 "periodic_0_r"
$EndPhysicalNames
$Entities
1 3 1 0
1 0 0 0 0
7 0 0 0 2 1 0 1 1 2 1 -1
8 0 0 0 0 1 0 1 -2 0
9 2 0 0 2 1 0 1 3 0
1 0 0 0 2 1 0 1 4 0
$EndEntities
$Nodes
2 6 10 60
2 1 0 4
60
50
40
30
2 1 0
1 1 0
0 1 0
2 0 0
1 7 1 2
10
20
0 0 0 0.0
1 0 0 0.5
$EndNodes
$Elements
5 9 1 9
1 7 1 4
1 10 20
2 20 30
3 40 50
4 50 60
1 8 1 1
5 10 40
1 9 1 1
6 30 60
2 1 3 1
7 10 20 50 40
2 1 2 2
8 20 30 60
9 20 60 50
$EndElements
)";

std::string edited(std::string text, const std::string& from, const std::string& to) {
  return text.replace(text.find(from), from.size(), to);
}

std::string mesh_refusal(const std::string& from, const std::string& to,
                         const std::string& text = version_2) {
  return refusal([&] { mesh_from_gmsh(edited(text, from, to), "m.msh"); });
}

TEST(Gmsh, LinksFacesAndChoosesTheirLeftSides) {
  const Mesh mesh = mesh_from_gmsh(version_2, "m.msh");
  EXPECT_THAT(mesh.boundaries, ElementsAre("wall"));
  const auto& square = mesh.blocks[Shape::quad].elements[0].links;
  EXPECT_TRUE(square[0].on_boundary());
  EXPECT_EQ(std::tuple(square[1].shape, square[1].element, square[1].face, square[1].is_left),
            std::tuple(Shape::tri, 1, 2, true));
  EXPECT_EQ(std::tuple(square[3].element, square[3].face, square[3].periodic),
            std::tuple(0, 1, true));
  EXPECT_FALSE(mesh.blocks[Shape::tri].elements[0].links[2].is_left);  // Its neighbour's face is 0.
}

TEST(Gmsh, BothVersionsGiveTheSameMesh) {
  const Mesh a = mesh_from_gmsh(version_2, "m.msh");
  const Mesh b = mesh_from_gmsh(version_4, "m.msh");
  EXPECT_EQ(a.uuid, b.uuid);
  EXPECT_EQ(a.boundaries, b.boundaries);
  EXPECT_NE(a.uuid, mesh_from_gmsh(edited(version_2, "5 1 1 0", "5 1.1 1 0"), "m.msh").uuid);
}

TEST(Gmsh, TurnsClockwiseElementsOver) {
  const std::string clockwise = edited(edited(version_2, "1 2 5 4", "1 4 5 2"), "2 6 5", "2 5 6");
  EXPECT_EQ(mesh_from_gmsh(clockwise, "m.msh").uuid, mesh_from_gmsh(version_2, "m.msh").uuid);
}

TEST(Gmsh, NumbersHighOrderNodesFromTheOutsideIn) {
  EXPECT_THAT(gmsh_to_lattice(Shape::quad, 2), ElementsAre(0, 2, 8, 6, 1, 5, 7, 3, 4));
  EXPECT_THAT(gmsh_to_lattice(Shape::tri, 4),
              ElementsAre(0, 4, 14, 1, 2, 3, 8, 11, 13, 12, 9, 5, 6, 7, 10));
}

// Returns the mesh of `version_2` in binary, in either byte order.
std::string binary_version_2(bool swapped) {
  const auto bytes = [&](auto value) {
    auto raw = std::bit_cast<std::array<char, sizeof(value)>>(value);
    if (swapped) std::reverse(raw.begin(), raw.end());
    return std::string(raw.begin(), raw.end());
  };
  std::string text = version_2.substr(0, version_2.find("1 0 0 0"));
  text = edited(text, "2.2 0 8\n", "2.2 1 8\n" + bytes(1) + '\n');
  for (int node = 0; node < 6; ++node) {
    text += bytes(node + 1);
    for (const double x : {node % 3, node / 3, 0}) text += bytes(x);
  }
  text += "\n$EndNodes\n$Elements\n9\n";
  const std::vector<std::vector<int>> runs{
      {1, 6, 1, 1, 1, 1, 2, 2, 1, 2, 3, 3, 1, 4, 5, 4, 1, 5, 6, 5, 2, 1, 4, 6, 3, 3, 6},
      {3, 1, 0, 7, 1, 2, 5, 4},
      {2, 2, 0, 8, 2, 3, 6, 9, 2, 6, 5}};
  for (const std::vector<int>& run : runs) {
    for (const int number : run) text += bytes(number);
  }
  return text + "\n$EndElements\n";
}

TEST(Gmsh, ReadsBinaryFilesInEitherByteOrder) {
  for (const bool swapped : {false, true}) {
    const std::string text = binary_version_2(swapped);
    EXPECT_EQ(mesh_from_gmsh(text, "m.msh").uuid, mesh_from_gmsh(version_2, "m.msh").uuid);
    EXPECT_THAT(mesh_refusal("8\n", "8\r\n", text), HasSubstr("line ends"));
    for (std::size_t size = 0; size + 1 < text.size(); ++size) {
      EXPECT_THAT(refusal([&] { mesh_from_gmsh(text.substr(0, size), "m.msh"); }),
                  HasSubstr("m.msh"));
    }
  }
}

TEST(Gmsh, KeepsOneCopyOfACellThatIsInTwoGroups) {
  const std::string twice = edited(edited(version_2, "$Elements\n9", "$Elements\n10"), "8 2 2 4",
                                   "10 3 2 5 1 1 2 5 4\n8 2 2 4");
  EXPECT_EQ(mesh_from_gmsh(twice, "m.msh").uuid, mesh_from_gmsh(version_2, "m.msh").uuid);
  EXPECT_THAT(mesh_refusal("10 3 2 5", "10 3 2 4", twice), HasSubstr("overlaps"));
}

TEST(Gmsh, JoinsCopiedSidesUnlessTheCaseGivesThemConditions) {
  const std::string text =
      edited(edited(version_2, "periodic_0_l", "In"), "periodic-0-r", "out") +
      "$Periodic\n1\n1 3 2\nAffine 1 0 0 2 0 1 0 0 0 0 1 0 0 0 0 1\n2\n3 1\n6 4\n$EndPeriodic\n";
  const Mesh joined = mesh_from_gmsh(text, "m.msh", {{"wall"}});
  EXPECT_THAT(joined.boundaries, ElementsAre("wall"));
  EXPECT_TRUE(joined.blocks[Shape::quad].elements[0].links[3].periodic);
  EXPECT_THAT(mesh_from_gmsh(text, "m.msh", {{"wall", "in"}}).boundaries,
              ElementsAre("in", "out", "wall"));
  EXPECT_THAT(mesh_refusal("6 2 1 0", "6 2.5 0.9 0", text), HasSubstr("not rotations"));
  const MeshOptions misnamed{.conditions = {"wall", "inlet"}, .checks_periodic_names = true};
  EXPECT_THAT(refusal([&] { mesh_from_gmsh(text, "m.msh", misnamed); }),
              HasSubstr("[soln-bcs-inlet] matches no group"));
}

// Returns the mesh with a further triangle, on nodes of its own, whose right angle is at (x, y).
std::string with_island(double x, double y) {
  std::string text = edited(
      version_2, "$Nodes\n6",
      fmt::format("$Nodes\n9\n7 {0} {1} 0\n8 {2} {1} 0\n9 {0} {3} 0", x, y, x + 0.25, y + 0.25));
  return edited(text, "$Elements\n9",
                "$Elements\n13\n10 1 2 1 1 7 8\n11 1 2 1 1 8 9\n12 1 2 1 1 9 7\n13 2 2 4 1 7 8 9");
}

TEST(Gmsh, TakesSeparatePiecesUnlessTheyOverlap) {
  for (const auto& [x, y] : {Vec2<double>{-1, 0}, {3, 1}, {1, 1}, {0.5, -0.25}})
    EXPECT_EQ(mesh_from_gmsh(with_island(x, y), "m.msh").element_count(), 4);
  EXPECT_THAT(refusal([] { mesh_from_gmsh(with_island(0.6, 0.6), "m.msh"); }),
              HasSubstr("pieces that overlap, as in element 13"));
}

TEST(Gmsh, BlamesSaveAllForGroupsWithNoLines) {
  const std::string text = std::regex_replace(version_2, std::regex("(\n[1-6] 1 2) [1-3]"), "$1 0");
  EXPECT_THAT(refusal([&] { mesh_from_gmsh(text, "m.msh"); }), HasSubstr("-save_all"));
}

TEST(Gmsh, BlendsInteriorNodesExactlyForAQuadraticMap) {
  const auto map = [](Point p) {
    return 1 + 2 * p.x - p.y + 0.3 * p.x * p.x - 0.7 * p.x * p.y + 0.2 * p.y * p.y;
  };
  for (const Shape shape : {Shape::quad, Shape::tri}) {
    for (int order = 2; order <= 5; ++order) {
      const std::vector<Point> lattice = lattice_points(shape, order);
      const Matrix blend = blend_from_edges(shape, order);
      for (int row = 0; row < blend.rows(); ++row) {
        double sum = 0;
        for (const int node : lattice_outline(shape, order))
          sum += blend(row, node) * map(lattice[node]);
        EXPECT_NEAR(sum, map(lattice[row]), 1e-13) << order << ' ' << row;
      }
    }
  }
}

TEST(Gmsh, RefusesOtherFormats) {
  EXPECT_THAT(mesh_refusal("2.2 0", "4 0"), HasSubstr("m.msh:2: Gmsh format 4 is not supported"));
  EXPECT_THAT(mesh_refusal("2.2 0", "2.2 1"), HasSubstr("says that it is binary"));
  EXPECT_THAT(mesh_refusal("$MeshFormat", "(0 \"grid\")"), HasSubstr("Fluent"));
  EXPECT_THAT(mesh_refusal("$MeshFormat", "[solver]"), HasSubstr("not a Gmsh mesh"));
  EXPECT_THAT(mesh_refusal("$MeshFormat", "NDIME= 2"), HasSubstr("an SU2 mesh"));
  EXPECT_THAT(mesh_refusal("7 3 2", "7 4 2"), HasSubstr("1 tetrahedron"));
}

TEST(Gmsh, RefusesDamagedFiles) {
  EXPECT_THAT(mesh_refusal("5 1 1 0", "5 nan 1 0"),
              HasSubstr("m.msh:17: expected a finite number"));
  EXPECT_THAT(mesh_refusal("5 1 1 0", "5 1,5 1 0"), HasSubstr("not '1,5'"));
  EXPECT_THAT(mesh_refusal("$Nodes\n6", "$Nodes\n200000000"), HasSubstr("cannot hold 200000000"));
  EXPECT_THAT(mesh_refusal("2 3 6\n", "2 3 6 1\n"), HasSubstr("expected the end of the line"));
  EXPECT_THAT(mesh_refusal("2 3 6\n", "2 3 77\n"), HasSubstr("element 8 uses node 77"));
  EXPECT_THAT(mesh_refusal("6 2 1 0", "5 2 1 0"), HasSubstr("node 5 is listed twice"));
  for (const std::string& text : {version_2, version_4}) {
    for (std::size_t size = 0; size + 1 < text.size(); ++size) {
      EXPECT_THAT(refusal([&] { mesh_from_gmsh(text.substr(0, size), "m.msh"); }),
                  HasSubstr("m.msh"));
    }
  }
}

TEST(Gmsh, RefusesMeshesThatMakeNoDomain) {
  EXPECT_THAT(mesh_refusal("1 1 2 1 1 1 2", "1 1 2 0 1 1 2"),
              HasSubstr("element 7: the edge from (0, 0) to (1, 0) has no neighbour"));
  EXPECT_THAT(mesh_refusal("1 1 2 1 1 1 2", "1 1 2 1 1 2 5"), HasSubstr("lies inside the mesh"));
  EXPECT_THAT(mesh_refusal("1 1 2 1 1 1 2", "1 1 2 1 1 1 6"), HasSubstr("is no element's edge"));
  EXPECT_THAT(mesh_refusal("1 1 2 1 1 1 2", "1 1 2 1 1 1 4"), HasSubstr("is in both"));
  EXPECT_THAT(mesh_refusal("1 1 2 1 -1", "2 1 2 2 1 -1", version_4),
              HasSubstr("curve 7 is in both"));
  EXPECT_THAT(mesh_refusal("2 6 5", "2 3 6"), HasSubstr("overlaps"));
  EXPECT_THAT(mesh_refusal("1 2 5 4", "1 2 5 5"), HasSubstr("has no length"));
  EXPECT_THAT(mesh_refusal("5 1 1 0", "5 1 1 0.5"), HasSubstr("not parallel to the x-y plane"));
  EXPECT_THAT(mesh_refusal("9 2 2 4 1 2 6 5", "9 9 2 4 1 2 6 5 1 1 1"), HasSubstr("one order"));
}

TEST(Gmsh, RefusesPeriodicSidesThatDoNotMatch) {
  EXPECT_THAT(mesh_refusal("6 2 1 0", "6 2 1.1 0"), HasSubstr("has no partner"));
  EXPECT_THAT(mesh_refusal("periodic-0-r", "periodic-1-r"), HasSubstr("1 faces on side l and 0"));
  EXPECT_THAT(mesh_refusal("periodic-0-r", "periodic"), HasSubstr("names no side"));
}

}  // namespace
}  // namespace squall::test
