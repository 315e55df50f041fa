// Environment variables in a value, written as $NAME or ${NAME}.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace squall {

// These are the variables as they were when it was made. A program that holds a case may change
// them afterwards, as for its next case.
class EnvironmentValues {
 public:
  EnvironmentValues();

  std::optional<std::string> find(const std::string& name) const;

  // Replaces each variable by its value. A variable that is not set stays as written.
  std::string expand(std::string_view text) const;

  // Replaces variables so that the result, as .ini text, reads back as the expanded value. A
  // variable whose value cannot be written in an .ini file stays as it is.
  std::string freeze(std::string_view text) const;

  // Returns the name of the first variable in the text that is unset or empty.
  std::optional<std::string> first_blank(std::string_view text) const;

 private:
  std::map<std::string, std::string> values_;
};

}  // namespace squall
