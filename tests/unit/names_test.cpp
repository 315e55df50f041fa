// Users' names in the files that other programs read.
#include <gtest/gtest.h>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "io/report_table.hpp"
#include "io/vtk/xml_writer.hpp"

namespace squall::test {
namespace {

TEST(Names, BecomeUtf8) {
  EXPECT_EQ(as_utf8("Düse"), "Düse");
  EXPECT_EQ(as_utf8("D\xFCse \x80"), "Düse €");
  EXPECT_EQ(as_utf8("\x81\xE9"), "\u0081é");
}

TEST(Names, HoldNothingThatXmlForbids) {
  EXPECT_EQ(xml_text("a\x01\n\xE9"), "a  é");
  EXPECT_EQ(xml_text("\xEF\xBF\xBF"), "\uFFFD");
}

TEST(Names, AreCutBetweenCharacters) {
  const std::string start(98, 'x');
  EXPECT_EQ(excerpt(start + "€€"), start + "...");
}

TEST(Names, AreNoFormulasInCsv) {
  const auto cell = [](const Cell& value) {
    return as_csv(ReportTable{{{"a"}}, {{value}}}).substr(2);
  };
  for (const std::string name : {"=1+1", "+a1", "-2+3", "@sum(a1)", " =1"})
    EXPECT_EQ(cell(name), '\'' + name);
  EXPECT_EQ(cell("=f(\"x\",1)"), "\"'=f(\"\"x\"\",1)\"");
  EXPECT_EQ(cell("a;=1"), "\"a;=1\"");
  EXPECT_EQ(cell(-1e-20), "-1e-20");
}

}  // namespace
}  // namespace squall::test
