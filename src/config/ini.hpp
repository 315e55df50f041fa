// The text of an .ini file, in the dialect of Python's configparser, which PyFR uses.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace squall {

struct IniEntry {
  std::string key;
  std::string value;  // as written, less comments
  int line = 0;       // 0 if it is not from a file
};

struct IniSection {
  std::string name;
  std::vector<IniEntry> entries;
  int line = 0;
};

using Ini = std::vector<IniSection>;

// What a person typed may hold slips. What a solution stores was written by a program.
enum class IniOrigin { typed, stored };

// `file` names the source in error messages.
Ini parse_ini(std::string_view text, const std::string& file, IniOrigin origin = IniOrigin::typed);

std::string format_ini(const Ini& ini);

}  // namespace squall
