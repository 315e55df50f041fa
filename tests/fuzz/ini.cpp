// Any bytes must give a configuration or an Error, and so must each of its values, read in any way.
#include "config/config.hpp"
#include "config/literal.hpp"
#include "io/output/name_pattern.hpp"
#include "mesh/region_shape.hpp"
#include "os/child_process.hpp"

namespace {

void allow_refusal(const std::function<void()>& work) {
  try {
    work();
  } catch (const squall::Error&) {
    // A refusal is a right answer.
  }
}

void read_every_way(const squall::Section& section, const std::string& key) {
  using namespace squall;
  allow_refusal([&] { section.real(key); });
  for (const int dimensions : {2, 3}) {
    allow_refusal([&] {
      section.parse(key, [&](const std::string& text) { return parse_points(text, dimensions); });
    });
    allow_refusal([&] {
      section.parse(key, [&](const std::string& text) {
        return parse_region_shape(text, dimensions);
      })({0.5, 0.5, 0.5});
    });
  }
  allow_refusal([&] { section.parse(key, parse_tuples); });
  allow_refusal([&] { section.parse(key, split_words); });
  allow_refusal([&] {
    section.parse(key, [](const std::string& text) { return format_name(text, 0.5, 3); });
  });
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  allow_refusal([&] {
    squall::Config config({bytes, size}, "case");
    for (const std::string& name : config.sections_starting("")) {
      for (const std::string& key : config.section(name).unread_keys())
        read_every_way(config.section(name), key);
    }
    config.text();
  });
  return 0;
}
