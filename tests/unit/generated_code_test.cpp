// The code that is generated for a GPU must compute what the host's interpreter does.
#include <gtest/gtest.h>

#include <fstream>
#include <random>

#include "config/expression.hpp"
#include "device/cuda/sources.hpp"
#include "kernels/field.hpp"
#include "os/child_process.hpp"
#include "os/shared_library.hpp"

namespace squall::test {
namespace {

std::string random_expression(std::mt19937& random, int depth) {
  const auto pick = [&](const auto& items) { return items[random() % std::size(items)]; };
  const auto inner = [&] { return random_expression(random, depth - 1); };
  if (depth == 0) return pick(std::array{"x", "y", "t", "pi", "0.3", "2", "1e-2", "-x"});
  if (random() % 2 == 0) {
    std::string text = "(" + inner();
    text += pick(std::array{" + ", " - ", "*", "/", "//", " %% ", "*-"});
    return text + inner() + ")";
  }
  const Operation operation = pick(all_operations().subspan(4));  // Only the functions are picked.
  std::string text = std::string(operation.name) + "(" + inner();
  return text + (operation.arity == 2 ? ", " + inner() : "") + ")";
}

TEST(GeneratedCode, AgreesWithTheInterpreterOnRandomExpressions) {
  std::mt19937 random(5);
  std::string text = "[s]\n";
  std::vector<std::string> keys;
  for (int i = 0; i < 300; ++i) {
    text += keys.emplace_back(fmt::format("k{}", i)) + " = " +
            random_expression(random, 1 + i % 4) + "\n";
  }
  Config config(text, "case.ini");
  const Program program =
      parse_expressions(config.section("s"), {keys.begin(), keys.end()}, {"x", "y", "z", "t"});

  const std::string source = SQUALL_SOURCE;
  const std::string stem = fmt::format("{}generated-{}", testing::TempDir(), getpid());
  std::ofstream(stem + ".cpp") << cuda::field_source(program, Precision::double_);
  ASSERT_EQ(run_program({SQUALL_COMPILER, "-std=c++20", "-shared", "-fPIC", "-fno-builtin",
                         "-ffp-contract=off", "-I" + source + "/tests/support/on_host",
                         "-I" + source, stem + ".cpp", "-o", stem + ".so"}),
            std::nullopt);
  const auto kernel = SharedLibrary(stem + ".so", "")
                          .function<void(FieldArguments, Index, const int*)>(cuda::entry_name);
  for (const char* extension : {".cpp", ".so"}) std::filesystem::remove(stem + extension);

  std::uniform_real_distribution<double> coordinate(-2, 2);
  std::vector<Point> points(20);
  for (Point& point : points) point = {coordinate(random), coordinate(random)};
  const Clock clock{0.7, 0};
  const std::vector<double> expected = program.evaluate(points, 0.7);
  std::vector<double> values(expected.size());
  kernel({points.data(), {&clock, 0}, nullptr, 0, 1, values.data(), 1}, std::ssize(points),
         nullptr);

  std::size_t finite = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    finite += std::isfinite(expected[i]) ? 1 : 0;
    if (std::isnan(expected[i]) && std::isnan(values[i])) continue;
    ASSERT_EQ(values[i], expected[i]) << config.section("s").text(keys[i % keys.size()]);
  }
  EXPECT_GT(finite, values.size() / 2);
}

}  // namespace
}  // namespace squall::test
