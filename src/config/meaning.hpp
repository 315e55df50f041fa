// What settings mean, apart from how they are written.
#pragma once

#include "config/config.hpp"

namespace squall {

// Two values mean the same if they agree once %(key)s, $VARIABLE and the names of constants have
// been replaced, and constant arithmetic has been done. Nothing here counts as reading a key.
class Meanings {
 public:
  explicit Meanings(Config config);

  // Of a key in the section of that name. Equal for values that mean the same, and empty if the
  // key is not there.
  std::optional<std::string> of(const std::string& name, const std::string& key) const;

  // In the order of the file.
  std::vector<std::string> keys(const std::string& section, std::string_view prefix = "") const;

  // The keys, of either, that do not mean the same in the other.
  std::vector<std::string> changes(const Meanings& other, const std::string& section) const;

 private:
  void add_variables(const Section& section, const std::string& key,
                     std::set<std::string>& variables) const;

  mutable Config config_;                     // reading one notes which keys were asked for
  std::set<std::string> constant_variables_;  // those that the constants are functions of
};

}  // namespace squall
