#include "plugins/support/plugin.hpp"

namespace squall {

void claim_for(const Section& section, const std::string& key, const std::function<void()>& claim) {
  try {
    claim();
  } catch (const Error& error) {
    if (error.code() != ExitCode::bad_input) throw;
    throw section.error(key, error.what());
  }
}

std::string plugin_suffix(const Section& section) {
  const std::size_t dash = section.name().find('-', plugin_prefix.size());
  return dash == std::string::npos ? "" : section.name().substr(dash + 1);
}

}  // namespace squall
