#include "settings/free_stream.hpp"

#include <gtest/gtest.h>

namespace squall::test {
namespace {

std::string stream_section(const std::string& name, const std::string& type, const std::string& p) {
  return fmt::format("[soln-{}]\ntype = {}\nrho = 1\nu = 1\nv = 0\np = {}\n", name, type, p);
}

std::string stream_source(const std::string& text) {
  const auto found = find_free_stream({text, "case.ini"}, {"a", "b"}, 2);
  return found ? found->name : "none";
}

TEST(FreeStream, IsOfABoundaryThatTheMeshHas) {
  const std::string absent = stream_section("bcs-old", "char-riem-inv", "1");
  EXPECT_EQ(stream_source(absent), "none");
  EXPECT_EQ(stream_source(absent + stream_section("bcs-B", "sup-in-fa", "2")), "soln-bcs-B");
}

TEST(FreeStream, IsTheFarFieldsBeforeAnInletsOrTheInitialState) {
  const std::string others =
      stream_section("bcs-a", "sup-in-fa", "1") + stream_section("ics", "", "3");
  EXPECT_EQ(stream_source(others + stream_section("bcs-b", "char-riem-inv", "2")), "soln-bcs-b");
  EXPECT_EQ(stream_source(others + stream_section("bcs-b", "char-riem-inv", "2 + t")),
            "soln-bcs-a");
}

TEST(FreeStream, OfTwoFarFieldsIsThatOfTheStart) {
  const std::string both =
      stream_section("bcs-a", "char-riem-inv", "1") + stream_section("bcs-b", "char-riem-inv", "2");
  EXPECT_EQ(stream_source(both + stream_section("ics", "", "2")), "soln-bcs-b");
  EXPECT_EQ(stream_source(both + stream_section("ics", "", "3")), "none");
}

TEST(FreeStream, OfAChannelIsTheInletsAtTheOutletsPressure) {
  const std::string inlet =
      stream_section("bcs-a", "sub-in-frv", "9") + stream_section("ics", "", "3");
  EXPECT_EQ(stream_source(inlet), "soln-ics");
  const Config channel(inlet + stream_section("bcs-b", "sub-out-fp", "2"), "case.ini");
  const auto found = find_free_stream(channel, {"a", "b"}, 2);
  EXPECT_EQ(found ? found->name : "", "soln-bcs-a");
  EXPECT_EQ(found ? found->value.pressure : 0, 2);
}

TEST(FreeStream, HasAnOutletsPressure) {
  const Config config(stream_section("bcs-a", "sub-out-fp", "2") + stream_section("ics", "", "3"),
                      "case.ini");
  EXPECT_EQ(find_ambient_pressure(config, {"a"}, 2), 2);
  EXPECT_EQ(find_ambient_pressure(config, {}, 2), 3);
}

}  // namespace
}  // namespace squall::test
