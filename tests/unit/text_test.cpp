#include "base/text.hpp"

#include <gtest/gtest.h>

#include "os/child_process.hpp"

namespace squall::test {
namespace {

TEST(Text, ReadsDurations) {
  EXPECT_EQ(parse_duration("90"), 90);
  EXPECT_EQ(parse_duration("1.5m"), 90);
  EXPECT_EQ(parse_duration("2h"), 7200);
  EXPECT_EQ(parse_duration("1:30"), 90);
  EXPECT_EQ(parse_duration("1-02:03:04"), 93784);
  for (const char* text : {"", "-1", "m", "1w", "nan", "1:2:3:4", "1:", "1-"}) {
    EXPECT_EQ(parse_duration(text), std::nullopt) << text;
  }
}

TEST(Text, JoinedWordsSplitAgain) {
  const std::vector<std::string> words{"squall", "my mesh.msh", "it's", "", "$HOME", "a\\b\"c"};
  EXPECT_EQ(split_words(join_words(words)), words);
  EXPECT_EQ(join_words({"-n", "2", "a;b"}), "-n 2 'a;b'");
}

}  // namespace
}  // namespace squall::test
