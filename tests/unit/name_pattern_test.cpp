#include "io/output/name_pattern.hpp"

#include <gtest/gtest.h>

#include <stdexcept>

namespace squall::test {
namespace {

TEST(NamePattern, FormatsAsPythonDoes) {
  EXPECT_EQ(format_name("a-{t:.2f}-{n:04d}", 1.005, 12), "a-1.00-0012");
  EXPECT_EQ(format_name("{t:08.3f}_{n}", 2.5, 7), "0002.500_7");
  EXPECT_EQ(format_name("{t} {t:.1e} {t:g}", 100, 0), "100.0 1.0e+02 100");
  EXPECT_EQ(format_name("{t}", 1e-5, 0), "1e-05");
  EXPECT_EQ(format_name("{{x}}{n:_>3}{n:.1f}", 0, 4), "{x}__44.0");
}

TEST(NamePattern, RefusesWhatItCannotFormat) {
  for (const char* pattern :
       {"{}", "{x}", "{t:d}", "{t", "t}", "{n:99999d}", "{t!r}", "{n:{n}}", "{0}", "{n:L}"}) {
    EXPECT_THROW(format_name(pattern, 1, 1), std::invalid_argument) << pattern;
  }
}

}  // namespace
}  // namespace squall::test
