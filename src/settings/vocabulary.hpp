// The sections and keys that a case may hold, whether or not a given run reads them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace squall {

// Keys that go together. A name that ends in * stands for all that begin so.
struct KeyGroup {
  enum class Kind {
    own,      // Squall's, and used when `remark` holds, if there is one
    spatial,  // for the third dimension
    foreign,  // of PyFR's other back ends and releases, with no bearing on the answer
    renamed,  // another name of the key `remark`, whose default is `harmless`
    unbuilt   // asks for what Squall cannot do, unless its value is `harmless`; `remark` helps
  };

  std::vector<std::string> sections;
  std::vector<std::string> keys;
  Kind kind = Kind::own;
  std::string remark = {};
  std::string harmless = {};

  bool has_section(std::string_view name) const;
  bool has_key(std::string_view name) const;
};

// A key that is missing here is still read, but a slip for it goes unrecognised, and it is refused
// if it looks like a slip for another.
const std::vector<KeyGroup>& vocabulary();

bool is_known_section(std::string_view name);

// Null if the key is not one of that section's.
const KeyGroup* find_group(std::string_view section, std::string_view key);

}  // namespace squall
