#include "settings/free_stream.hpp"

#include <algorithm>

#include "base/ranges.hpp"
#include "base/text.hpp"
#include "config/expression.hpp"
#include "settings/boundary_settings.hpp"
#include "settings/settings.hpp"

namespace squall {
namespace {

struct StreamSearch {
  std::vector<std::string> keys;
  std::vector<std::string> types;  // The boundary types are listed with the most trusted first.
  bool (*accepts)(const std::vector<double>& values, int dimensions);
  int dimensions;
};

struct StreamCandidate {
  std::size_t type_index;  // This is the index of its type in StreamSearch::types.
  std::string section;
  std::vector<double> values;

  // Compares to six digits, which is about what people type.
  bool agrees_with(const std::vector<double>& others) const {
    return std::equal(values.begin(), values.end(), others.begin(),
                      [](double a, double b) { return std::abs(a - b) <= 1e-6 * std::abs(a); });
  }
};

// Returns the values of the search's keys, if the section gives them all without x, y or t.
std::optional<std::vector<double>> uniform_values(const Section& section,
                                                  const StreamSearch& search) {
  const std::vector<std::string>& keys = search.keys;
  if (!std::all_of(keys.begin(), keys.end(), [&](const auto& key) { return section.has(key); }))
    return std::nullopt;
  const Program program =
      parse_expressions(section, as_formulas(keys), with_coordinates(search.dimensions));
  if (program.reads_input_from(0)) return std::nullopt;
  const std::vector<double> values = program.evaluate(std::array{Point{0, 0}}, 0);
  return search.accepts(values, search.dimensions) ? std::optional(values) : std::nullopt;
}

// The search reads a copy of the settings, so that looking at a key does not mark it as used.
std::optional<StreamCandidate> search_stream(Config config,
                                             const std::vector<std::string>& boundaries,
                                             const StreamSearch& search) {
  const std::vector<std::string>& types = search.types;
  std::vector<StreamCandidate> found;
  for (const std::string& name : config.sections_starting(boundary_prefix)) {
    const std::string boundary = lower_case(name.substr(boundary_prefix.size()));
    if (!contains(boundaries, boundary)) continue;
    const Section section = config.section(name);
    const std::size_t type_index =
        std::find(types.begin(), types.end(), section.text("type")) - types.begin();
    if (type_index == types.size()) continue;
    if (const auto values = uniform_values(section, search))
      found.push_back({type_index, name, *values});
  }
  std::sort(found.begin(), found.end(), [](const auto& a, const auto& b) {
    return std::tie(a.type_index, a.section) < std::tie(b.type_index, b.section);
  });
  const auto dissent = std::find_if(found.begin(), found.end(), [&](const auto& other) {
    return !found.front().agrees_with(other.values);
  });
  if (!found.empty() && dissent == found.end()) return found.front();

  if (const auto initial = uniform_values(config.section("soln-ics"), search)) {
    if (found.empty()) return {{types.size(), "soln-ics", *initial}};
    const auto same = std::find_if(found.begin(), found.end(),
                                   [&](const auto& each) { return each.agrees_with(*initial); });
    if (same != found.end()) return *same;
  }
  if (found.empty() || dissent->type_index == found.front().type_index) return std::nullopt;
  return found.front();
}

bool moves(const std::vector<double>& values, int dimensions) {
  return length(Point::load(&values[1], dimensions)) != 0;
}

bool has_pressure(const std::vector<double>& values, int /*dimensions*/) {
  return values.front() > 0;
}

// A subsonic channel gives the density and velocity at its inlet, and the pressure at its outlet.
std::optional<StreamCandidate> channel_stream(const Config& config,
                                              const std::vector<std::string>& boundaries,
                                              int dimensions) {
  Variables keys = primitive_names(dimensions);
  keys.pop_back();
  auto inlet = search_stream(config, boundaries, {keys, {"sub-in-frv"}, moves, dimensions});
  const auto outlet =
      search_stream(config, boundaries, {{"p"}, {"sub-out-fp"}, has_pressure, dimensions});
  if (!inlet || !outlet || inlet->section == "soln-ics" || outlet->section == "soln-ics")
    return std::nullopt;
  inlet->values.push_back(outlet->values.front());
  return inlet;
}

}  // namespace

std::optional<Named<Primitive<double, 3>>> find_free_stream(
    const Config& config, const std::vector<std::string>& boundaries, int dimensions) {
  auto found = search_stream(
      config, boundaries,
      {primitive_names(dimensions), {"char-riem-inv", "sup-in-fa"}, moves, dimensions});
  if (const auto channel = channel_stream(config, boundaries, dimensions);
      channel && (!found || found->section == "soln-ics"))
    found = channel;
  if (!found) return std::nullopt;
  const std::vector<double>& values = found->values;
  return {{found->section, {values.front(), Point::load(&values[1], dimensions), values.back()}}};
}

std::optional<double> find_ambient_pressure(const Config& config,
                                            const std::vector<std::string>& boundaries,
                                            int dimensions) {
  const auto found = search_stream(
      config, boundaries,
      {{"p"}, {"char-riem-inv", "sup-in-fa", "sub-out-fp"}, has_pressure, dimensions});
  return found ? std::optional(found->values.front()) : std::nullopt;
}

}  // namespace squall
