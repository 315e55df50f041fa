#include "settings/setting_names.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <functional>

#include "base/text.hpp"
#include "config/expression.hpp"
#include "config/spelling.hpp"
#include "settings/settings.hpp"
#include "settings/vocabulary.hpp"

namespace squall {
namespace {

using Names = std::set<std::string>;

// Users give these names to terms of their own. As keys they are required, so no typo goes unseen.
const Names symbols{"alpha", "eta", "theta", "pt"};

const Names flow_variables{"rho", "u", "v", "w", "p", "rhou", "rhov", "rhow", "E"};

// A section of the user's own may well hold these keys.
const Names common_words{"file", "format", "mode", "type"};

const Names file_names{"file", "file-dataset", "basename", "basedir"};

// A hyphen marks a name as a setting's, since no expression could use it.
bool is_hyphenated(std::string_view name) {
  return name.find('-') != std::string_view::npos;
}

Names own_names(std::vector<std::string> KeyGroup::*list,
                const std::function<bool(const KeyGroup&)>& is_wanted) {
  Names names;
  for (const KeyGroup& group : vocabulary()) {
    if (group.kind == KeyGroup::Kind::own && is_wanted(group))
      names.insert((group.*list).begin(), (group.*list).end());
  }
  return names;
}

Names keys_of(const std::string& section) {
  return own_names(&KeyGroup::keys, [&](const auto& group) { return group.has_section(section); });
}

Names sections_with(const std::string& key) {
  return own_names(&KeyGroup::sections, [&](const auto& group) { return group.has_key(key); });
}

// Returns the pattern's words, then the rest of what was typed: "avg-*" and "mean_u" give "avg-u".
std::string completed(std::string_view pattern, std::string_view typed) {
  if (!pattern.ends_with('*')) return std::string(pattern);
  pattern.remove_suffix(1);
  if (!pattern.ends_with('-')) return std::string(pattern);
  for (auto words = std::count(pattern.begin(), pattern.end(), '-'); words > 0; --words)
    typed.remove_prefix(std::min(typed.find_first_of("-_ "), typed.size() - 1) + 1);
  return fmt::format("{}{}", pattern, typed);
}

enum class Likeness { typo, similar };

std::optional<std::string> nearest(const std::string& typed, const Names& patterns,
                                   Likeness likeness) {
  constexpr std::size_t longest = 100;
  if (typed.size() > longest) return std::nullopt;
  std::optional<std::string> best;
  for (const std::string& pattern : patterns) {
    const std::string name = completed(pattern, typed);
    const bool may_be_kin = likeness == Likeness::similar && !pattern.ends_with("-*");
    if (!is_typo(typed, name) && !(may_be_kin && is_similar(typed, name))) continue;
    const auto distance = [&](const std::string& other) {
      return edit_distance(lower_case(typed), lower_case(other));
    };
    if (!best || distance(name) < distance(*best)) best = name;
  }
  return best;
}

std::string sections_of(const std::string& key) {
  std::vector<std::string> places;
  for (const std::string& pattern : sections_with(key))
    places.push_back(
        fmt::format("[{}]", completed(pattern, "") + (pattern.ends_with("-*") ? "<name>" : "")));
  return fmt::to_string(fmt::join(places, " or "));
}

std::string misplaced(const std::string& key) {
  return fmt::format("has no effect in this section; it is a key of {}", sections_of(key));
}

// Returns the key of any section that `typed` misspells. Only hyphenated ones are distinct enough.
std::optional<std::string> nearest_anywhere(const std::string& typed) {
  static const Names distinctive = [] {
    Names all = own_names(&KeyGroup::keys, [](const auto&) { return true; });
    std::erase_if(all,
                  [](const auto& name) { return !is_hyphenated(name) || name.ends_with('*'); });
    return all;
  }();
  return nearest(typed, distinctive, Likeness::typo);
}

std::string misspelt_and_misplaced(const std::string& meant) {
  return fmt::format("there is no such key; did you mean '{}', in {}?", meant, sections_of(meant));
}

// Returns the reason to refuse a key that is not one of its section's, if there is one.
std::optional<std::string> diagnose(const Section& section, const std::string& key) {
  const bool takes_any_name = section.name() == "constants" || section.name() == "DEFAULT";
  if (takes_any_name && !is_hyphenated(key)) return std::nullopt;
  if (!sections_with(key).empty()) {
    if (section.name() == "DEFAULT" || symbols.contains(key)) return std::nullopt;
    return misplaced(key);
  }
  if (section.name() == "constants") return std::nullopt;  // See check_unused_constants.

  // One letter turns a short name into another, so it is a typo only if that key is missing.
  Names candidates = keys_of(section.name());
  std::erase_if(candidates, [&](const std::string& name) {
    return symbols.contains(name) || (name.size() < 4 && section.as_written(name));
  });
  if (const auto meant = nearest(key, candidates, Likeness::similar))
    return fmt::format("there is no such key; did you mean '{}'?", *meant);
  if (const auto meant = nearest_anywhere(key)) return misspelt_and_misplaced(*meant);
  return std::nullopt;
}

// A line that is added at the end of a file may land in a section that Squall ignores entirely.
bool strays_from_scheme(const KeyGroup& group, const std::string& key) {
  const Names homes = sections_with(key);
  return group.has_key("*") && (homes.contains("solver") || homes.contains("backend") ||
                                homes.contains("solver-interfaces"));
}

void check_key(const Section& section, const std::string& key) {
  const KeyGroup* group = find_group(section.name(), key);
  if (group == nullptr) {
    if (const auto problem = diagnose(section, key)) section.reject(key, *problem);
  } else if (strays_from_scheme(*group, key)) {
    section.reject(key, misplaced(key));
  } else if (file_names.contains(key) &&
             section.as_written(key).value_or("").find('\n') != std::string::npos) {
    section.reject(key, "the indented line below it continues the name; remove that line's indent");
  } else if (group->kind == KeyGroup::Kind::unbuilt) {
    section.refuse(key, group->harmless, group->remark);
  } else if (group->kind == KeyGroup::Kind::renamed && !section.as_written(group->remark)) {
    section.refuse(key, group->harmless, fmt::format("the key is called {}", group->remark));
  }
}

void check_unknown_section(const Section& section) {
  Names known = own_names(&KeyGroup::sections, [](const auto&) { return true; });
  known.insert("DEFAULT");
  if (const auto meant = nearest(section.name(), known, Likeness::similar))
    return section.reject("", fmt::format("there is no such section; did you mean [{}]?", *meant));

  const std::vector<std::string> keys = section.keys();
  const auto is_ours = [](const std::string& key) { return !sections_with(key).empty(); };
  const bool are_all_ours = std::all_of(keys.begin(), keys.end(), is_ours);
  for (const std::string& key : keys) {
    if (!is_ours(key) || common_words.contains(key) || !(are_all_ours || is_hyphenated(key)))
      continue;
    return section.reject(
        "", fmt::format("there is no such section; {} is a key of {}", key, sections_of(key)));
  }
}

// Before PyFR had plugins, this section gave the times of the files, and so the end of the run.
void check_old_output(Config& config) {
  const Section output = config.section("soln-output");
  if (!config.has_section(output.name())) return;
  const bool has_end = config.section("solver-time-integrator").as_written("tend").has_value();
  const bool has_writer = !config.sections_starting("soln-plugin-writer").empty();
  if (has_end && (has_writer || !output.as_written("times"))) return;
  output.reject("",
                "Squall does not read this section of PyFR 1.0; give tend in "
                "[solver-time-integrator], and dt-out and basename in [soln-plugin-writer]");
}

bool is_expression(const Section& section, const std::string& key) {
  try {
    parse_expressions(section, {key}, with_coordinates(3));
    return true;
  } catch (const Error&) {
    return false;
  }
}

// Returns whether a section that the file gives has taken a default for `key` other than `value`.
bool is_overruled(Config& config, const std::string& key, const std::string& value) {
  const std::vector<std::string> names = config.sections_starting("");
  return std::any_of(names.begin(), names.end(), [&](const std::string& name) {
    const Section section = config.section(name);
    if (!section.took_default(key)) return false;
    const std::vector<std::string> keys = section.keys();
    return parse_number<double>(section.text(key)) != parse_number<double>(value) &&
           !std::all_of(keys.begin(), keys.end(),
                        [&](const std::string& other) { return section.took_default(other); });
  });
}

}  // namespace

void check_setting_names(Config& config) {
  check_old_output(config);
  for (const std::string& name : config.sections_starting("")) {
    const Section section = config.section(name);
    if (name == "DEFAULT" || is_known_section(name)) {
      for (const std::string& key : section.unread_keys()) check_key(section, key);
    } else if (!name.starts_with("soln-plugin-")) {
      check_unknown_section(section);
    }
  }
}

void check_unused_constants(Config& config) {
  const Section constants = config.section("constants");
  for (const std::string& key : constants.unread_keys()) {
    if (find_group("constants", key) != nullptr || flow_variables.contains(key)) continue;
    const bool is_exact = !sections_with(key).empty();
    const std::optional<std::string> meant = is_exact ? key : nearest_anywhere(key);
    if (meant &&
        (!is_expression(constants, key) || is_overruled(config, *meant, constants.text(key))))
      constants.reject(key, is_exact ? misplaced(key) : misspelt_and_misplaced(*meant));
  }
}

}  // namespace squall
