#include "config/config.hpp"

#include <cstdlib>

#include "config/spelling.hpp"
#include "support/refusal.hpp"

namespace squall::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string value(const std::string& text, const std::string& key = "key") {
  return Config(text, "case.ini").section("s").text(key);
}

std::string refusal_of(const std::string& text) {
  return refusal([&] { value(text); });
}

TEST(Ini, CommentsStartOnlyAfterWhiteSpace) {
  EXPECT_EQ(value("; top\n[s] # here\n# line\nkey = a;b#c ; gone # too"), "a;b#c");
  EXPECT_EQ(value("[s]\nkey = 1\t# 50% less"), "1");
}

TEST(Ini, AKeyEndsAtTheFirstSeparator) {
  EXPECT_EQ(value("[s]\nkey: a = b"), "a = b");
  EXPECT_EQ(value("[s]\nkey = {t:.2f}"), "{t:.2f}");
}

TEST(Ini, OnlyDeeperIndentationContinuesAValue) {
  const std::string text = "[s]\r\n  key = a\r\n    ; aside\r\n     + b\r\n  other =\r\n   c \r\n";
  EXPECT_EQ(value(text), "a\n+ b");
  EXPECT_EQ(value(text, "other"), "c");
}

TEST(Ini, AStrayBlankHidesNoKeyOrHeading) {
  for (const char* line : {" other = 1", "\tother: 1", " other=1"}) {
    const std::string text = std::string("[s]\nkey = f.csv\n") + line;
    EXPECT_EQ(value(text), "f.csv");
    EXPECT_EQ(value(text, "other"), "1");
  }
  EXPECT_EQ(value("[t]\na = 1\n [s]\nkey = 2"), "2");
  EXPECT_EQ(value("[s]\nkey =\n [(1, 2)]"), "[(1, 2)]");
  EXPECT_EQ(value("[s]\nkey = dd bs=1\n if=a"), "dd bs=1\nif=a");
  Config stored("[s]\nkey = a\n\tb = 1\nb = 2", "flow.pyfrs", IniOrigin::stored);
  EXPECT_EQ(stored.section("s").text("key"), "a\nb = 1");
}

TEST(Ini, TakesPastedBlanksAndKeysFromWindows) {
  EXPECT_EQ(value("[s]\nkey\u00A0=\u00A0x\u00A0; note"), "x");
  EXPECT_EQ(value("[s]\ndensit\xE9 = 1", "densit\u00E9"), "1");
}

TEST(Ini, NothingIsCutFromLongLinesOrNames) {
  for (int length = 170; length < 210; ++length) {
    const std::string long_value = std::string(length, 'x') + "   y z";
    EXPECT_EQ(value("[s]\nkey = " + long_value), long_value);
  }
  const std::string name(300, 'n');
  Config config("[" + name + "1]\nkey = a\n[" + name + "2]\nkey = b", "case.ini");
  EXPECT_EQ(config.section(name + "2").text("key"), "b");
}

TEST(Ini, RefusesMalformedTextByLine) {
  EXPECT_THAT(refusal_of("[s]\n\nkey 1"), HasSubstr("case.ini:3: expected 'key = value'"));
  EXPECT_THAT(refusal_of("[s]\nkey 1\n  more = 2"), HasSubstr("case.ini:2:"));
  EXPECT_THAT(refusal_of("[s]\n[t\nkey = 1"), HasSubstr("case.ini:2:"));
  EXPECT_THAT(refusal_of("key = 1"), HasSubstr("case.ini:1: expected a [section]"));
  EXPECT_THAT(refusal_of("[s]\nkey = 1\nkey = 2"), HasSubstr("case.ini:3: [s] key is given twice"));
  EXPECT_THAT(refusal_of("[s]\n[t]\n[s]"), HasSubstr("case.ini:3: [s] appears twice"));
  EXPECT_THAT(refusal_of(std::string("[s]\0", 4)), HasSubstr("binary"));
}

TEST(Config, InterpolatesKeysDefaultsAndTheEnvironment) {
  setenv("SQUALL_TEST_NAME", "set", 1);
  EXPECT_EQ(value("[DEFAULT]\nb = 2\n[s]\na = 1+%(b)s\nkey = %(a)s*3 %% 4"), "1+2*3 % 4");
  EXPECT_EQ(value("[s]\nkey = $SQUALL_TEST_NAME/${SQUALL_TEST_NAME}x/$SQUALL_UNSET/${/$"),
            "set/setx/$SQUALL_UNSET/${/$");
}

TEST(Config, RefusesBadInterpolation) {
  EXPECT_THAT(refusal_of("[s]\nkey = 5%"), HasSubstr("%% for a percent sign"));
  EXPECT_THAT(refusal_of("[s]\nkey = %(nope)s"), HasSubstr("%(nope)s names no key"));
  EXPECT_THAT(refusal_of("[s]\nkey = %(a)s\na = %(key)s"), HasSubstr("refer to itself"));

  std::string text = "[s]\nk0 =\nkey = %(k8)s\n";
  for (int level = 1; level <= 8; ++level) {
    text += fmt::format("k{} = ", level);
    for (int copy = 0; copy < 50; ++copy) text += fmt::format("%(k{})s", level - 1);
    text += '\n';
  }
  EXPECT_THAT(refusal_of(text), HasSubstr("longer than 1 MiB"));
}

TEST(Config, ReadsWholeNumbersOnly) {
  Config config("[s]\na = +2.5e-1\nb = 2,5\nc = 3.0\nd = inf\ne = Yes", "case.ini");
  const Section section = config.section("s");
  EXPECT_EQ(section.real("a"), 0.25);
  EXPECT_TRUE(section.boolean("e"));
  EXPECT_THAT(refusal([&] { section.real("b"); }), HasSubstr("case.ini:3: [s] b:"));
  EXPECT_THAT(refusal([&] { section.integer("c", 0, 8); }), HasSubstr("from 0 to 8, not '3.0'"));
  EXPECT_THAT(refusal([&] { section.real("d"); }), HasSubstr("not 'inf'"));
  EXPECT_THAT(refusal([&] { section.real("f"); }), HasSubstr("the key 'f' is missing"));
}

TEST(Config, PointsOutLetterCase) {
  EXPECT_THAT(refusal_of("[s]\nKey = 1"), HasSubstr("the file has 'Key'"));
  EXPECT_THAT(refusal_of("[S]\nkey = 1"), HasSubstr("the file has 'S'"));
}

TEST(Config, TextKeepsValuesAndTheDefaultsUsed) {
  Config config("[s]\nkey = a ; note\n  b", "case.ini");
  config.section("t").real("x", "1.5");
  Config copy(config.text(), "copy.ini");
  EXPECT_EQ(copy.section("s").text("key"), "a\nb");
  EXPECT_EQ(copy.section("t").real("x"), 1.5);
}

TEST(Config, KnowsWhatWasNeverRead) {
  Config config("[s]\nread = 1\nterm = 2\nspare = %(term)s\n", "case.ini");
  const Section section = config.section("s");
  section.text("read");
  section.text("absent", "auto");
  EXPECT_THAT(section.unread_keys(), ElementsAre("spare"));
  EXPECT_TRUE(section.took_default("absent"));
  EXPECT_FALSE(section.took_default("read"));
}

TEST(Config, TextKeepsTheVariablesThatWereRead) {
  setenv("SQUALL_TEST_NAME", "5%", 1);
  Config config(
      "[s]\nterm = ${SQUALL_TEST_NAME}\nkey = %(term)s\nspare = $SQUALL_TEST_NAME\n"
      "secret = $SQUALL_TEST_NAME",
      "case.ini");
  config.section("s").keep_private("secret");
  for (const char* key : {"key", "secret"}) EXPECT_EQ(config.section("s").text(key), "5%");
  setenv("SQUALL_TEST_NAME", "later", 1);
  Config copy(config.text(), "copy.ini");
  EXPECT_EQ(copy.section("s").text("key"), "5%");
  for (const char* key : {"spare", "secret"}) EXPECT_EQ(copy.section("s").text(key), "later");
}

TEST(Config, BlamesAVariableThatIsNotSet) {
  Config config("[s]\nterm = $SQUALL_UNSET\nkey = %(term)s", "case.ini");
  EXPECT_THAT(refusal([&] { config.section("s").real("key"); }),
              HasSubstr("the environment variable SQUALL_UNSET is not set"));
}

TEST(Spelling, TellsSlipsFromOtherNames) {
  for (const char* typed : {"dt_max", "DT-MAX", "dtmax", "max-dt", "dt-mxa", "dt-maxi"})
    EXPECT_TRUE(is_typo(typed, "dt-max")) << typed;
  for (const char* typed : {"dt", "max", "t-end", ""}) EXPECT_FALSE(is_typo(typed, "dt-max"));
  EXPECT_FALSE(is_typo("T", "p"));
  EXPECT_TRUE(is_similar("viscosity-law", "viscosity-correction"));
  EXPECT_FALSE(is_similar("log-file", "file-format"));
}

}  // namespace
}  // namespace squall::test
