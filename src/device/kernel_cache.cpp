#include "device/kernel_cache.hpp"

#include <fstream>
#include <sstream>

#include "base/digest.hpp"
#include "base/errors.hpp"
#include "base/text.hpp"
#include "os/file_lock.hpp"
#include "os/pending_file.hpp"

namespace squall {
namespace {

// An entry is the digest of its contents, a line break, and the contents.
std::optional<std::string> load(const std::filesystem::path& entry) {
  std::ifstream file(entry, std::ios::binary);
  std::string stored_digest;
  std::getline(file, stored_digest);
  std::ostringstream contents;
  contents << file.rdbuf();
  if (digest(contents.view()) != stored_digest) return std::nullopt;
  return std::move(contents).str();
}

void store(const std::filesystem::path& entry, const std::string& contents) {
  PendingFile pending(entry);
  std::ofstream(pending.path(), std::ios::binary) << digest(contents) << '\n' << contents;
  try {
    pending.commit();
  } catch (const Error&) {
    // If the entry cannot be stored, the next run compiles again.
  }
}

}  // namespace

std::filesystem::path kernel_cache_directory() {
  const auto variable = [](const char* name) -> std::filesystem::path {
    return environment_variable(name).value_or("");
  };
  if (!variable("SQUALL_CACHE_DIR").empty()) return variable("SQUALL_CACHE_DIR");
  if (!variable("XDG_CACHE_HOME").empty()) return variable("XDG_CACHE_HOME") / "squall";
  if (!variable("HOME").empty()) return variable("HOME") / ".cache" / "squall";
  return {};
}

std::string cached(const std::filesystem::path& directory, const std::string& recipe,
                   const std::function<std::string()>& make) {
  if (directory.empty()) return make();
  const std::filesystem::path entry = directory / digest(recipe);
  if (std::optional<std::string> contents = load(entry)) return std::move(*contents);

  std::error_code ignored;
  std::filesystem::create_directories(directory, ignored);
  const FileLock turn(entry, std::chrono::minutes(1));
  if (std::optional<std::string> contents = load(entry)) return std::move(*contents);
  std::string contents = make();
  store(entry, contents);
  return contents;
}

}  // namespace squall
