#include "post/chosen_boundaries.hpp"

#include <fmt/ranges.h>

#include "base/text.hpp"
#include "settings/boundary_settings.hpp"

namespace squall {
namespace {

std::vector<int> find_boundaries(const StoredFlow& flow, const std::vector<std::string>& wanted) {
  const std::vector<std::string>& names = flow.mesh().boundaries;
  const std::string known =
      names.empty() ? "it has none" : excerpt(fmt::format("it has {}", fmt::join(names, ", ")));
  const auto position = [&](const std::string& name) {
    return static_cast<int>(std::find(names.begin(), names.end(), lower_case(name)) -
                            names.begin());
  };
  std::vector<int> chosen;
  for (const std::string& name : wanted) {
    if (chosen.emplace_back(position(name)) == std::ssize(names))
      throw bad_input("{} has no boundary '{}' ({})", flow.mesh().file, excerpt(name), known);
  }
  if (!wanted.empty()) return chosen;

  Config& config = flow.fields().config();
  for (const std::string& section : config.sections_starting(boundary_prefix)) {
    const int boundary = position(section.substr(boundary_prefix.size()));
    if (boundary < std::ssize(names) && config.section(section).text("type").ends_with("wall"))
      chosen.push_back(boundary);
  }
  if (chosen.empty())
    throw bad_input("{} has no wall; name a boundary of {} ({})", flow.file(), flow.mesh().file,
                    known);
  return chosen;
}

std::set<int> boundaries_held(const StoredFlow& flow) {
  std::set<int> held;
  for (const Shape shape : flow.shapes()) {
    for (const int element : flow.block(shape).elements) {
      for (int face = 0; face < face_count(shape); ++face)
        held.insert(flow.mesh().blocks[shape].elements[element].links[face].boundary);
    }
  }
  return held;
}

}  // namespace

std::vector<int> chosen_boundaries(const StoredFlow& flow, const std::vector<std::string>& wanted) {
  std::vector<int> chosen = find_boundaries(flow, wanted);
  const std::set<int> held = boundaries_held(flow);
  for (const int boundary : chosen) {
    if (!held.contains(boundary))
      throw bad_input("{} holds only a region, which has no part of '{}'", flow.file(),
                      excerpt(flow.mesh().boundaries[boundary]));
  }
  return chosen;
}

}  // namespace squall
