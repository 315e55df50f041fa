#include "config/config.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "base/log.hpp"
#include "base/ranges.hpp"
#include "base/text.hpp"
#include "os/text_file.hpp"

namespace squall {
namespace {

constexpr std::size_t max_bytes = 1 << 20;  // This limits a file, and an interpolated value.
constexpr int max_interpolation_depth = 10;
const std::string defaults = "DEFAULT";

// Returns the names that the value inserts with %(name)s.
std::vector<std::string> insertions(std::string_view value) {
  std::vector<std::string> names;
  for (const std::string& piece : split(value, '%')) {
    if (piece.starts_with('(')) names.push_back(piece.substr(1, piece.find(')') - 1));
  }
  return names;
}

// Returns a hint if the file has a name that differs from the wanted one only in letter case.
std::string misspelling(const std::string& wanted, const std::vector<std::string>& present) {
  for (const std::string& name : present) {
    if (lower_case(name) == lower_case(wanted)) {
      return fmt::format("; the file has '{}', but letter case matters", excerpt(name));
    }
  }
  return {};
}

}  // namespace

bool Section::has(const std::string& key) const {
  config_->asked_[name_].insert(key);
  return config_->find(name_, key) != nullptr;
}

std::vector<std::string> Section::keys(std::string_view prefix) const {
  std::vector<std::string> keys;
  if (config_->has_section(name_)) {
    for (const IniEntry& entry : config_->ini_[config_->sections_.at(name_).position].entries) {
      if (entry.key.starts_with(prefix)) keys.push_back(entry.key);
    }
  }
  return keys;
}

std::optional<std::string> Section::as_written(const std::string& key) const {
  const IniEntry* entry = config_->find(name_, key);
  return entry != nullptr ? std::optional(entry->value) : std::nullopt;
}

std::string Section::text(const std::string& key, const Default& fallback) const {
  if (!has(key)) {
    if (fallback) {
      config_->add(name_, {key, *fallback});
    } else if (config_->has_section(name_)) {
      throw error("", fmt::format("the key '{}' is missing{}", key,
                                  constants().as_written(key)
                                      ? "; the one in [constants] does not stand for it"
                                      : misspelling(key, keys())));
    } else {
      throw error("", fmt::format("the section is missing; it must give '{}'{}", key,
                                  misspelling(name_, config_->sections_starting(""))));
    }
  }
  std::size_t budget = max_bytes;
  return config_->environment_->expand(interpolate(key, *config_->find(name_, key), 0, budget));
}

std::string Section::interpolate(const std::string& key, const IniEntry& entry, int depth,
                                 std::size_t& budget) const {
  std::string_view value = entry.value;
  if (!config_->private_keys_.contains(key)) config_->resolved_lines_.insert(entry.line);
  if (depth > max_interpolation_depth) {
    throw error(key, "%(name)s is nested more than 10 deep; does a key refer to itself?");
  }
  if (value.size() >= budget) throw error(key, "%(name)s makes the value longer than 1 MiB");
  budget -= value.size() + 1;

  std::string result;
  for (std::size_t at = value.find('%'); at != std::string_view::npos; at = value.find('%')) {
    result += value.substr(0, at);
    value.remove_prefix(at);
    if (value.starts_with("%%")) {
      result += '%';
      value.remove_prefix(2);
      continue;
    }
    const std::size_t close = value.find(')');
    if (!value.starts_with("%(") || close == std::string_view::npos ||
        !value.substr(close).starts_with(")s")) {
      throw error(key, "write %(name)s to insert another key, or %% for a percent sign");
    }
    const std::string other(value.substr(2, close - 2));
    if (!has(other)) {
      throw error(key, fmt::format("%({})s names no key of this section", excerpt(other)));
    }
    result += interpolate(key, *config_->find(name_, other), depth + 1, budget);
    value.remove_prefix(close + 2);
  }
  return result += value;
}

int Section::integer(const std::string& key, int minimum, int maximum,
                     const Default& fallback) const {
  const std::string value = text(key, fallback);
  const auto number = parse_number<int>(value);
  if (!number || *number < minimum || *number > maximum) {
    throw error(key, fmt::format("expected a whole number from {} to {}, not '{}'", minimum,
                                 maximum, excerpt(value)));
  }
  return *number;
}

int Section::count(const std::string& key, const Default& fallback) const {
  return integer(key, 1, std::numeric_limits<int>::max(), fallback);
}

long long Section::step_count(const std::string& key, const Default& fallback) const {
  const long long steps = parse_number<long long>(text(key, fallback)).value_or(-1);
  if (steps < 0 || steps > 1LL << 60) throw error(key, "is not a count");
  return steps;
}

double Section::real(const std::string& key, const Default& fallback) const {
  const std::string value = text(key, fallback);
  const auto number = parse_number<double>(value);
  if (!number || !std::isfinite(*number)) {
    throw error(
        key, fmt::format("expected a plain number such as 0.5 or 1e-3, not '{}'", excerpt(value)));
  }
  return *number;
}

double Section::positive_real(const std::string& key, const Default& fallback) const {
  const double number = real(key, fallback);
  if (number <= 0) throw error(key, fmt::format("must be positive, not {}", number));
  return number;
}

double Section::non_negative(const std::string& key, const Default& fallback) const {
  const double number = real(key, fallback);
  if (number < 0) throw error(key, fmt::format("must not be negative, but is {}", number));
  return number;
}

double Section::limit(const std::string& key, const Default& fallback) const {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  return parse_number<double>(text(key, fallback)) == infinity ? infinity : non_negative(key);
}

bool Section::boolean(const std::string& key, const Default& fallback) const {
  const std::string value = lower_case(text(key, fallback));
  if (value == "1" || value == "yes" || value == "true" || value == "on") return true;
  if (value == "0" || value == "no" || value == "false" || value == "off") return false;
  throw error(key, fmt::format("expected true or false, not '{}'", excerpt(value)));
}

std::string Section::word(const std::string& key, const std::vector<std::string>& accepted,
                          const std::vector<std::string>& not_built,
                          const Default& fallback) const {
  std::string value = text(key, fallback);
  if (contains(accepted, value)) return value;

  const std::string choices = fmt::format("the choices are {}", fmt::join(accepted, ", "));
  if (contains(not_built, value)) {
    throw error(key, fmt::format("Squall does not support '{}'; {}", value, choices));
  }
  throw error(key, fmt::format("unknown value '{}'; {}{}", excerpt(value), choices,
                               suggestion(value, accepted)));
}

void Section::refuse(const std::string& key, const Default& harmless,
                     std::string_view remedy) const {
  if (!has(key)) return;
  const std::string value = text(key);
  const auto number = parse_number<double>(value);
  const bool is_harmless =
      harmless && (value == *harmless || (*harmless == "true" && boolean(key)) ||
                   (number && number == parse_number<double>(*harmless)));
  if (value.empty() || is_harmless) return;
  reject(key, fmt::format("Squall does not support '{} = {}'; {}", key, excerpt(value), remedy));
}

void Section::reject(const std::string& key, std::string_view problem) const {
  if (!config_->is_stored()) throw error(key, problem);
  log::warning(fmt::format("{} (the stored case goes on as it ran)", error(key, problem).what()));
  mark_used(key.empty() ? keys() : std::vector{key});
}

void Section::mark_used(const std::vector<std::string>& keys) const {
  config_->asked_[name_].insert(keys.begin(), keys.end());
}

void Section::keep_private(const std::string& key) const {
  config_->private_keys_.insert(key);
}

std::vector<std::string> Section::unread_keys() const {
  const auto asked = config_->asked_.find(name_);
  const auto is_inserted_by = [&](const std::string& section, const std::string& key) {
    const auto index = config_->sections_.find(section);
    return index != config_->sections_.end() && index->second.inserted.contains(key);
  };
  std::vector<std::string> unread = keys();
  std::erase_if(unread, [&](const std::string& key) {
    return (was_consulted() && asked->second.contains(key)) || is_inserted_by(name_, key) ||
           is_inserted_by(defaults, key);
  });
  return unread;
}

bool Section::was_consulted() const {
  return config_->asked_.contains(name_);
}

bool Section::took_default(const std::string& key) const {
  const IniEntry* entry = config_->find(name_, key);
  return entry != nullptr && entry->line == 0;
}

// Returns a hint if the value, or any that it inserts, uses a variable that is unset or empty.
std::string Section::blank_variable_note(const std::string& key) const {
  std::set<std::string> seen{key};
  for (std::vector<std::string> left{key}; !left.empty();) {
    const std::string value = as_written(left.back()).value_or("");
    left.pop_back();
    if (const auto name = config_->environment_->first_blank(value)) {
      return fmt::format("; the environment variable {} is {}", excerpt(*name),
                         config_->environment_->find(*name) ? "empty" : "not set");
    }
    for (const std::string& other : insertions(value)) {
      if (seen.insert(other).second) left.push_back(other);
    }
  }
  return {};
}

void Section::set(const std::string& key, std::string value) const {
  const auto index = config_->sections_.find(name_);
  if (index == config_->sections_.end() || !index->second.entries.contains(key))
    return config_->add(name_, {key, std::move(value)});
  config_->ini_[index->second.position].entries[index->second.entries.at(key)].value =
      std::move(value);
}

void Section::note_constant(const std::string& key, const std::string& constant) const {
  config_->constant_users_[constant].emplace(name_, key);
}

Error Section::error(const std::string& key, std::string_view problem) const {
  int line = 0;
  if (const IniEntry* entry = config_->find(name_, key)) {
    line = entry->line;
  } else if (config_->has_section(name_)) {
    line = config_->ini_[config_->sections_.at(name_).position].line;
  }
  return bad_input("{}{}: [{}]{}: {}{}", line < 0 ? config_->overrider_ : config_->file_,
                   line > 0 ? fmt::format(":{}", line) : "", excerpt(name_),
                   key.empty() ? "" : ' ' + excerpt(key), problem, blank_variable_note(key));
}

Config::Config(std::string_view text, std::string file, IniOrigin origin,
               const std::vector<std::string>& settings)
    : file_(std::move(file)),
      overrider_(text.empty() ? file_ : "--set"),
      origin_(origin),
      ini_(parse_ini(text, file_, origin)) {
  override_ini(ini_, settings, overrider_);
  for (std::size_t i = 0; i < ini_.size(); ++i) {
    SectionIndex& index = sections_[ini_[i].name];
    index.position = i;
    for (const IniEntry& entry : ini_[i].entries) {
      index.entries.emplace(entry.key, index.entries.size());
      for (const std::string& name : insertions(entry.value)) index.inserted.insert(name);
    }
  }
  // A key of [DEFAULT] may be inserted in any section.
  if (const auto shared = sections_.find(defaults); shared != sections_.end()) {
    for (const auto& [name, index] : sections_) {
      for (const std::string& key : index.inserted) {
        if (shared->second.entries.contains(key)) asked_[defaults].insert(key);
      }
    }
  }
}

Config Config::load(const std::filesystem::path& path, const std::vector<std::string>& settings) {
  return {read_filled_file(path, max_bytes), input_name(path), IniOrigin::typed, settings};
}

std::vector<std::string> Config::sections_starting(std::string_view prefix) const {
  std::vector<std::string> names;
  for (const IniSection& section : ini_) {
    if (section.name.starts_with(prefix)) names.push_back(section.name);
  }
  return names;
}

Config::Users Config::users_of(const std::string& constant) const {
  const auto found = constant_users_.find(constant);
  return found == constant_users_.end() ? Users() : found->second;
}

bool Config::inserts(const std::string& key) const {
  return std::ranges::any_of(
      sections_, [&](const auto& section) { return section.second.inserted.contains(key); });
}

std::string Config::text() const {
  Ini resolved = ini_;
  for (IniSection& section : resolved) {
    for (IniEntry& entry : section.entries) {
      if (resolved_lines_.contains(entry.line)) entry.value = environment_->freeze(entry.value);
    }
  }
  return format_ini(resolved);
}

const IniEntry* Config::find(const std::string& section, const std::string& key) const {
  for (const std::string& name : {section, defaults}) {
    const auto index = sections_.find(name);
    if (index == sections_.end()) continue;
    const auto entry = index->second.entries.find(key);
    if (entry != index->second.entries.end()) {
      return &ini_[index->second.position].entries[entry->second];
    }
  }
  return nullptr;
}

void Config::add(const std::string& section, IniEntry entry) {
  const auto [index, is_new] = sections_.try_emplace(section, SectionIndex{ini_.size(), {}});
  if (is_new) ini_.push_back({section, {}});
  std::vector<IniEntry>& entries = ini_[index->second.position].entries;
  index->second.entries.emplace(entry.key, entries.size());
  entries.push_back(std::move(entry));
}

}  // namespace squall
