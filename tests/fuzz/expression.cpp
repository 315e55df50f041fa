// Every key of a configuration must give a program that can be evaluated, or an Error.
#include "config/expression.hpp"

#include <array>

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  using namespace squall;
  try {
    Config config({bytes, size}, "case");
    const Section section = config.section("soln-ics");
    for (const std::string& key : section.keys()) {
      parse_expressions(section, {key}, {"x", "y", "z", "t"}).evaluate(std::array{Point{1, 2}}, 3);
    }
  } catch (const Error&) {
    // A refusal is a right answer.
  }
  return 0;
}
