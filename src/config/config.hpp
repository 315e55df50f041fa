// Typed access to a case's settings, with errors that name the file, line and key.
#pragma once

#include <algorithm>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "base/errors.hpp"
#include "config/environment.hpp"
#include "config/ini.hpp"

namespace squall {

template <class Value>
struct Named {
  std::string name;
  Value value;
};

// The words that a key accepts.
template <class Value>
struct Choices {
  std::vector<Named<Value>> built;
  std::vector<std::string> not_built = {};  // PyFR accepts these; Squall refuses them by name.

  const std::string& name_of(const Value& value) const {
    for (const Named<Value>& choice : built) {
      if (choice.value == value) return choice.name;
    }
    throw std::logic_error("a choice has no name");
  }
};

class Config;

// A Section reads the keys of one [section], which need not be in the file. A key that is read
// without a default is required. A default that is used becomes part of the configuration, and so
// of the copy in each solution file.
class Section {
 public:
  using Default = std::optional<std::string>;

  const std::string& name() const { return name_; }
  Section constants() const { return {*config_, "constants"}; }
  bool has(const std::string& key) const;
  std::vector<std::string> keys(std::string_view prefix = "") const;  // They are in file order.

  // Returns the raw value, or nothing if the key is absent. This does not count as reading the key.
  std::optional<std::string> as_written(const std::string& key) const;

  // Returns the value with %(key)s and $VARIABLE replaced.
  std::string text(const std::string& key, const Default& fallback = {}) const;

  int integer(const std::string& key, int minimum, int maximum, const Default& fallback = {}) const;
  int count(const std::string& key, const Default& fallback = {}) const;  // The minimum is 1.
  long long step_count(const std::string& key, const Default& fallback = {}) const;
  double real(const std::string& key, const Default& fallback = {}) const;
  double positive_real(const std::string& key, const Default& fallback = {}) const;
  double non_negative(const std::string& key, const Default& fallback = {}) const;
  // Reads a non-negative number, which may be inf.
  double limit(const std::string& key, const Default& fallback = {}) const;
  bool boolean(const std::string& key, const Default& fallback = {}) const;

  template <class Value>
  Value choice(const std::string& key, const Choices<Value>& choices,
               const Default& fallback = {}) const {
    std::vector<std::string> names;
    for (const Named<Value>& choice : choices.built) names.push_back(choice.name);
    const std::string chosen = word(key, names, choices.not_built, fallback);
    return choices.built[std::find(names.begin(), names.end(), chosen) - names.begin()].value;
  }

  // Returns the value, which must be one of the accepted words.
  std::string word(const std::string& key, const std::vector<std::string>& accepted,
                   const std::vector<std::string>& not_built, const Default& fallback = {}) const;

  // Returns parser(text). The parser may throw std::invalid_argument to say what is wrong.
  template <class Parser>
  auto parse(const std::string& key, const Parser& parser, const Default& fallback = {}) const {
    try {
      return parser(text(key, fallback));
    } catch (const std::invalid_argument& problem) {
      throw error(key, problem.what());
    }
  }

  // Refuses a key that asks for a feature which is not built. The `harmless` value asks for none.
  void refuse(const std::string& key, const Default& harmless = {},
              std::string_view remedy = "remove the key") const;

  // Refuses a setting that would not be obeyed. A stored case has already run with the setting and
  // must be able to continue, so it gets only a warning.
  void reject(const std::string& key, std::string_view problem) const;

  // Marks keys as used, although they have no effect.
  void mark_used(const std::vector<std::string>& keys) const;

  // Keeps what the key takes from the environment, which may be a secret, out of `Config::text`.
  void keep_private(const std::string& key) const;

  // Returns the keys that have not been read, marked as used, or inserted in another value.
  std::vector<std::string> unread_keys() const;
  bool was_consulted() const;
  bool took_default(const std::string& key) const;

  // Gives a key a new value, which may not insert other keys.
  void set(const std::string& key, std::string value) const;

  // Notes that the expression of `key` depends on a key of [constants].
  void note_constant(const std::string& key, const std::string& constant) const;

  // Makes the error "file:line: [section] key: problem". The key may be empty.
  Error error(const std::string& key, std::string_view problem) const;

 private:
  friend class Config;
  Section(Config& config, std::string name) : config_(&config), name_(std::move(name)) {}

  std::string interpolate(const std::string& key, const IniEntry& entry, int depth,
                          std::size_t& budget) const;

  std::string blank_variable_note(const std::string& key) const;

  Config* config_;
  std::string name_;
};

class Config {
 public:
  // `settings` override the text, as override_ini describes. Without text, they are the "file".
  Config(std::string_view text, std::string file, IniOrigin origin = IniOrigin::typed,
         const std::vector<std::string>& settings = {});
  static Config load(const std::filesystem::path& path,
                     const std::vector<std::string>& settings = {});

  const std::string& file() const { return file_; }
  bool is_stored() const { return origin_ == IniOrigin::stored; }
  Section section(const std::string& name) { return {*this, name}; }
  bool has_section(const std::string& name) const { return sections_.contains(name); }

  // Returns the names of the sections that begin with `prefix`, in the order of the file.
  std::vector<std::string> sections_starting(std::string_view prefix) const;

  // Returns the (section, key) of each expression that has been found to depend on a constant.
  using Users = std::set<std::pair<std::string, std::string>>;
  Users users_of(const std::string& constant) const;

  // Says whether any value takes the text of a key of this name, by %(name)s.
  bool inserts(const std::string& key) const;

  // Returns the settings in force as .ini text. Variables are replaced in values that were read.
  std::string text() const;

 private:
  friend class Section;

  struct SectionIndex {
    std::size_t position;
    std::map<std::string, std::size_t> entries;
    std::set<std::string> inserted = {};  // Its values refer to these keys by %(name)s.
  };

  const IniEntry* find(const std::string& section, const std::string& key) const;
  void add(const std::string& section, IniEntry entry);

  std::string file_;
  std::string overrider_;  // Messages call the source of the overriding settings this.
  IniOrigin origin_;
  Ini ini_;
  std::shared_ptr<const EnvironmentValues> environment_ = std::make_shared<EnvironmentValues>();
  std::map<std::string, SectionIndex> sections_;
  std::map<std::string, std::set<std::string>> asked_;  // [section] -> keys that were asked for
  std::map<std::string, Users> constant_users_;
  std::set<std::string> private_keys_;
  std::set<int> resolved_lines_;  // text() replaces the variables in the entries on these lines.
};

}  // namespace squall
