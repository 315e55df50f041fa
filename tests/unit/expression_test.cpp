#include "config/expression.hpp"

#include <cmath>
#include <numbers>

#include "support/refusal.hpp"

namespace squall::test {
namespace {

using testing::HasSubstr;

Program parse_key(const std::string& text, const std::string& constants = "") {
  Config config("[s]\nkey = " + text + "\nhelper = 1\n[constants]\n" + constants, "case.ini");
  return parse_expressions(config.section("s"), {"key"}, {"x", "y", "z", "t"});
}

// Evaluates `text` at x = 2, y = -3 and t = 0.5.
double value_of(const std::string& text, const std::string& constants = "") {
  return parse_key(text, constants).evaluate(std::array{Point{2, -3}}, 0.5).front();
}

std::string expression_refusal(const std::string& text, const std::string& constants = "") {
  return refusal([&] { parse_key(text, constants); });
}

TEST(Expression, FollowsTheUsualPrecedence) {
  EXPECT_EQ(value_of("1 + x*y - 8/x/2"), -7);
  EXPECT_EQ(value_of("-x*-(y + 1)\n  - +t"), -4.5);
  EXPECT_EQ(value_of("1/2 + .25 + 1e-1*10 + 2."), 3.75);
}

TEST(Expression, FloorsDivisionAndModulo) {
  EXPECT_EQ(value_of("y//x"), -2);
  EXPECT_EQ(value_of("y %% x"), 1);
  EXPECT_EQ(value_of("7 %% y"), -2);
}

TEST(Expression, CallsFunctions) {
  EXPECT_EQ(value_of("pow(x, 3) + min(x, y) + max(x, y)*abs(y)"), 11);
  EXPECT_DOUBLE_EQ(value_of("atan2(y, x) + pi"), std::atan2(-3, 2) + std::numbers::pi);
}

TEST(Expression, ConstantsKeepTheirOwnPrecedence) {
  EXPECT_EQ(value_of("2*a - b", "a = 0.25 + 0.25\nb = -a*a"), 1.25);
}

TEST(Expression, SharesRepeatedTermsAndKnowsWhatItReads) {
  const Program program = parse_key("sin(x*(1 + 2)) + sin(x*3)");
  EXPECT_EQ(std::ranges::count_if(program.instructions(),
                                  [](const auto& step) { return step.operation != nullptr; }),
            3);
  EXPECT_TRUE(program.reads_input(0));
  EXPECT_FALSE(program.reads_input(2));
}

TEST(Expression, EvaluatesManyPoints) {
  std::vector<Point> points(150);
  for (int i = 0; i < std::ssize(points); ++i) points[i] = {double(i), 1};
  const std::vector<double> values = parse_key("3*x + y + t").evaluate(points, 10);
  for (int i = 0; i < std::ssize(points); ++i) ASSERT_EQ(values[i], 3 * i + 11);
}

TEST(Expression, RefusesMistakesWithAHint) {
  EXPECT_THAT(expression_refusal("x^2"),
              HasSubstr("case.ini:2: [s] key: write a power as pow(a, b)"));
  EXPECT_THAT(expression_refusal("x**2"), HasSubstr("pow(a, b)"));
  EXPECT_THAT(expression_refusal("cos(x"), HasSubstr("expected ')' at the end"));
  EXPECT_THAT(expression_refusal("2 x"), HasSubstr("expected an operator at 'x'"));
  EXPECT_THAT(expression_refusal(""), HasSubstr("expected a number"));
  EXPECT_THAT(expression_refusal("1 \u2013 x"), HasSubstr("is not ASCII"));
  EXPECT_THAT(expression_refusal("1e999"), HasSubstr("range"));
  EXPECT_THAT(expression_refusal("pow(x)"), HasSubstr("pow takes two arguments, not 1"));
  EXPECT_THAT(expression_refusal("rand()"), HasSubstr("unknown function 'rand'"));
  EXPECT_THAT(expression_refusal("1);return;(1"), HasSubstr("expected an operator"));
  EXPECT_THAT(expression_refusal("p_inf", "pinf = 1"), HasSubstr("did you mean 'pinf'?"));
  EXPECT_THAT(expression_refusal("helper"), HasSubstr("write %(helper)s"));
  EXPECT_THAT(expression_refusal("a", "a = 2,5"), HasSubstr("[constants] a: expected an operator"));
  EXPECT_THAT(expression_refusal("a", "a = b\nb = a"), HasSubstr("in terms of itself"));
  EXPECT_THAT(expression_refusal("1", "x = 1"),
              HasSubstr("[constants] x: this name is a variable"));
}

TEST(Expression, RefusesWhatIsPastItsLimits) {
  EXPECT_THAT(expression_refusal(std::string(10000, '(') + "1"), HasSubstr("nested more than 200"));
  EXPECT_THAT(expression_refusal(std::string(10000, '-') + "1"), HasSubstr("nested more than 200"));
  std::string sum = "x";
  for (int i = 0; i < 30000; ++i) sum += "+y";
  EXPECT_THAT(expression_refusal(sum), HasSubstr("more than 20000 terms"));
}

}  // namespace
}  // namespace squall::test
