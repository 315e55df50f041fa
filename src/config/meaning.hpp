// What settings mean, apart from how they are written.
#pragma once

#include "config/config.hpp"

namespace squall {

// Two values mean the same if they agree once %(key)s, $VARIABLE and the names of constants have
// been replaced, and constant arithmetic has been done. Nothing here counts as reading a key.
class Meanings {
 public:
  explicit Meanings(Config config);

  // Returns a text that is equal for values that mean the same, or nothing if the section `name`
  // lacks the key.
  std::optional<std::string> of(const std::string& name, const std::string& key) const;

  // Returns the section's keys in the order of the file.
  std::vector<std::string> keys(const std::string& section, std::string_view prefix = "") const;

  // Returns the keys of the section whose meaning differs in `other`, or that only one side has.
  std::vector<std::string> changes(const Meanings& other, const std::string& section) const;

 private:
  void add_variables(const Section& section, const std::string& key,
                     std::set<std::string>& variables) const;

  mutable Config config_;                     // Reading a Config records which keys were asked for.
  std::set<std::string> constant_variables_;  // The constants are functions of these variables.
};

}  // namespace squall
