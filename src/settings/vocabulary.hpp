// The sections and keys that a case may hold, whether or not a given run reads them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace squall {

// A group holds keys that are treated alike. A name that ends in * matches any with that prefix.
struct KeyGroup {
  enum class Kind {
    own,      // Squall reads the keys, on the condition in `remark` if there is one.
    spatial,  // The keys are for the third dimension, or for other solids.
    foreign,  // The keys are for PyFR's other back ends or releases, and affect no answer.
    renamed,  // The key is another name for `remark`, whose default is `harmless`.
    unbuilt   // Squall refuses any value but `harmless`, with the advice in `remark`.
  };

  std::vector<std::string> sections;
  std::vector<std::string> keys;
  Kind kind = Kind::own;
  std::string remark = {};
  std::string harmless = {};

  bool has_section(std::string_view name) const;
  bool has_key(std::string_view name) const;
};

// A key that is missing here is still read, but a typo for it goes unrecognised, and it is refused
// if it looks like a typo for another.
const std::vector<KeyGroup>& vocabulary();

bool is_known_section(std::string_view name);

// Returns null if the key is not one of that section's.
const KeyGroup* find_group(std::string_view section, std::string_view key);

}  // namespace squall
