#include "io/output/outputs.hpp"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "base/errors.hpp"
#include "base/log.hpp"
#include "base/ranges.hpp"
#include "base/text.hpp"

namespace squall {
namespace {

namespace fs = std::filesystem;

// The folder's links are resolved, but not the file's: a link is replaced, and not its target.
fs::path identity_of(const fs::path& path) {
  const fs::path folder = fs::absolute(path).parent_path();
  std::error_code error;
  const fs::path real = fs::weakly_canonical(folder, error);
  return ((error ? folder : real) / path.filename()).lexically_normal();
}

// Follows symbolic links, since rows are appended to a table where it lies.
fs::path link_target(fs::path path) {
  constexpr int max_links = 40;
  std::error_code ignored;
  for (int i = 0; i < max_links && fs::is_symlink(path, ignored); ++i)
    path = path.parent_path() / fs::read_symlink(path);
  return path;
}

bool is_taken(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(fs::symlink_status(path, ignored));
}

bool lies_in(const fs::path& path, const fs::path& folder) {
  return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first ==
         folder.end();
}

bool has_too_long_a_name(const fs::path& path) {
  std::error_code error;
  return !fs::exists(path, error) && error == std::errc::filename_too_long;
}

}  // namespace

// Keeps a path from a stored case within the working folder. An absolute path is obeyed only if its
// folder is below the working folder and still holds the solution.
fs::path Outputs::confine(const Path& path) {
  if (rules_.named_by.empty()) return path;
  const Path folder = identity_of(path).parent_path();
  const bool climbs = contains(path, "..");
  if (!climbs && path.is_relative()) return path;
  if (folder == fs::current_path()) return path.filename();
  if (lies_in(folder, fs::current_path()) && lies_in(identity_of(rules_.named_by), folder))
    return path;
  if (refused_folders_.insert(folder).second) {
    log::warning(fmt::format(
        "{} asks for files in {}, and they go in the working folder instead; to write there, give "
        "an .ini file",
        rules_.named_by.string(), excerpt(path.parent_path().string())));
  }
  return path.filename();
}

bool Outputs::is_input(const Path& path) const {
  std::error_code ignored;
  return std::any_of(rules_.inputs.begin(), rules_.inputs.end(),
                     [&](const Path& input) { return fs::equivalent(path, input, ignored); });
}

std::optional<std::string> Outputs::objection(const Path& path, FileKind kind) const {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (has_too_long_a_name(path)) return "has too long a name";
  if (!fs::exists(status)) return std::nullopt;
  if (is_input(path)) return "is an input of this command";
  if (!fs::is_regular_file(status))
    return fs::is_directory(status) ? "is a folder" : "is not a regular file";
  const FileKind found = kind_of(path, kind);
  if (found == kind) return std::nullopt;
  return fmt::format("holds {}, and will not be replaced by {}", rules_of(found).noun,
                     rules_of(kind).noun);
}

void Outputs::record(const Path& path, FileKind kind, const std::string& owner,
                     const std::string& part) {
  Claim& claim = claims_.try_emplace(identity_of(path), Claim{path, kind}).first->second;
  for (const auto& [other_part, other] : claim.owners) {
    if (other == owner || (!part.empty() && !other_part.empty() && other_part != part)) continue;
    throw bad_input("{}: {} writes there too; choose another name", path.string(),
                    other.empty() ? "this command" : fmt::format("[{}]", excerpt(other)));
  }
  claim.owners[part] = owner;
}

void Outputs::require_folder(const Path& path, FileKind kind) {
  const Path folder = identity_of(path).parent_path();
  Path nearest = folder;
  while (rules_of(kind).is_of_a_run && !is_taken(nearest)) nearest = nearest.parent_path();
  if (access((nearest / ".").c_str(), W_OK | X_OK) != 0) throw cannot_write(path, errno);
  folders_.try_emplace(folder);
}

fs::path Outputs::claim(const Path& wanted, FileKind kind, const std::string& owner,
                        const std::string& part) {
  const bool grows = kind == FileKind::csv_table || kind == FileKind::hdf5_table;
  Path path = owner.empty() ? wanted : confine(wanted);
  std::error_code ignored;
  // A pipe or a device is written as it is, without a claim.
  if (kind == FileKind::csv_table && fs::is_other(path, ignored)) return path;
  if (grows) path = link_target(path);
  if (const std::optional<std::string> problem = objection(path, kind))
    throw bad_input("{} {}; name another file to write", path.string(), *problem);
  if (grows && is_taken(path) && access(path.c_str(), W_OK) != 0) throw cannot_write(path, errno);
  require_folder(path, kind);
  record(path, kind, owner, part);
  return path;
}

void Outputs::claim_series(const Path& pattern, std::span<const Path> names, FileKind kind,
                           const std::string& owner) {
  const Path first = confine(names.front());
  require_folder(first, kind);
  record(first.parent_path() / pattern.filename(), kind, owner, "");
  for (const Path& name : names) {
    const Path path = confine(name);
    if ((path != first && !is_taken(path)) || is_input(path)) continue;
    if (const std::optional<std::string> problem = objection(path, kind))
      throw bad_input("{} {}; choose another name", path.string(), *problem);
    record(path, kind, owner, "");
    displaced_.push_back(identity_of(path));
  }
}

void Outputs::claim_folder_of(const Path& wanted, FileKind kind) {
  require_folder(confine(wanted), kind);
}

void Outputs::claim_restart_pointer(const Path& path) {
  restart_pointer_.emplace(claim(path, FileKind::checkpoint_name));
}

bool Outputs::has_file(const Path& wanted) {
  return is_taken(confine(wanted));
}

// A mesh is never held for long, so commands take turns at it.
bool Outputs::lock(const Path& identity, FileKind kind) {
  const auto folder = folders_.find(identity.parent_path());
  return folder == folders_.end() ||
         folder->second->take(identity.filename(), kind == FileKind::mesh);
}

void Outputs::open() {
  for (auto& [folder, folder_lock] : folders_) {
    std::error_code error;
    fs::create_directories(folder, error);
    if (error) throw cannot_write(folder, error.value());
    folder_lock = std::make_unique<FolderLock>(folder);
  }
  for (const auto& [identity, claim] : claims_) {
    if (lock(identity, claim.kind)) continue;
    throw bad_input("another run is writing {}; let it end, or use another folder or other names{}",
                    claim.path.lexically_normal().string(),
                    folders_.at(identity.parent_path())->remedy());
  }
  for (const Path& identity : displaced_) set_aside(claims_.at(identity));
}

void Outputs::set_aside(Claim& claim) {
  if (claim.backup) return;
  const bool is_kept = !rules_.overwrite && rules_of(claim.kind).is_kept && is_taken(claim.path);
  claim.backup = is_kept ? backups_.move(claim.path) : Path();
}

Destination Outputs::destination(const Path& path) {
  Destination target(path);
  target.make_room = [this, &claim = claims_.at(identity_of(path))] { set_aside(claim); };
  return target;
}

Destination Outputs::next_file(const Path& wanted, FileKind kind, const std::string& owner) {
  const Path name = confine(wanted);
  std::error_code ignored;
  fs::create_directories(name.parent_path(), ignored);  // Writing will report any failure.
  const auto is_free = [&](const Path& path) {
    const auto earlier = claims_.find(identity_of(path));
    if (earlier != claims_.end() && earlier->second.owners.begin()->second != owner) return false;
    if (earlier != claims_.end() && earlier->second.backup) return true;
    return !objection(path, kind) && lock(identity_of(path), kind);
  };
  Path path = name;
  for (int number = 1; !is_free(path); ++number) {
    if (has_too_long_a_name(path)) throw cannot_write(path, ENAMETOOLONG);
    path.replace_filename(
        fmt::format("{}-{}{}", name.stem().string(), number, name.extension().string()));
  }

  record(path, kind, owner, "");
  Claim& claim = claims_.at(identity_of(path));
  if (path != name && !claim.backup)
    log::info(
        fmt::format("note: {} must stay, so this run writes {}", name.string(), path.string()));
  set_aside(claim);
  report();
  Destination target(path);
  target.backup = claim.backup.value_or(Path());
  return target;
}

Destination Outputs::next_restart_file(const Path& wanted, const std::string& owner) {
  Destination target = next_file(wanted, FileKind::solution, owner);
  if (restart_pointer_) restart_pointer_->follow(target);
  return target;
}

void Outputs::withdraw_restart_pointer() {
  if (restart_pointer_) restart_pointer_->withdraw();
}

}  // namespace squall
