// The text of an .ini file, in the dialect of Python's configparser, which PyFR uses.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace squall {

struct IniEntry {
  std::string key;
  std::string value;  // The value is as written, without comments.
  int line = 0;  // The line is 0 for a default, and negative for a setting of the command line.
};

struct IniSection {
  std::string name;
  std::vector<IniEntry> entries;
  int line = 0;
};

using Ini = std::vector<IniSection>;

// Typed text may hold slips, which are forgiven. Text stored in a solution came from a program.
enum class IniOrigin { typed, stored };

// `file` names the source in error messages.
Ini parse_ini(std::string_view text, const std::string& file, IniOrigin origin = IniOrigin::typed);

// Applies settings of the form section.key=value, each as if it were a line of that section.
// `source` names them in error messages.
void override_ini(Ini& ini, const std::vector<std::string>& settings, const std::string& source);

std::string format_ini(const Ini& ini);

}  // namespace squall
