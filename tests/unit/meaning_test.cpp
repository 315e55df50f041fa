#include "config/meaning.hpp"

#include <gmock/gmock.h>

#include <cstdlib>

namespace squall::test {
namespace {

std::vector<std::string> changes_between(const std::string& before, const std::string& after) {
  return Meanings(Config(before, "old.ini")).changes(Meanings(Config(after, "new.ini")), "s");
}

TEST(Meanings, SpellingAndOrderDoNotMatter) {
  setenv("SQUALL_TEST_SPEED", "0.25", 1);
  EXPECT_THAT(changes_between("[s]\na = u - 0.5\nb = [(1, 2)]\nc = 1e-3\nd = sin(x)",
                              "[constants]\nU = 2*${SQUALL_TEST_SPEED}\nf = sin(x)\n"
                              "[s]\nd = f\nc = 0.001\nb = [(1,2)]\na = (u-U)"),
              testing::IsEmpty());
}

TEST(Meanings, ConstantsVariablesAndMissingKeysDo) {
  EXPECT_THAT(changes_between("[constants]\nU = 1\n[s]\na = u - U\nb = u\nc = 1\nsame = p",
                              "[constants]\nU = 2\n[s]\na = u - U\nb = v\nd = 1\nsame = p"),
              testing::ElementsAre("a", "b", "c", "d"));
}

}  // namespace
}  // namespace squall::test
