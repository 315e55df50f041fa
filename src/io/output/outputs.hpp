// The owner of the files that one command writes.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>

#include "io/output/backups.hpp"
#include "io/output/file_kind.hpp"
#include "io/output/restart_pointer.hpp"
#include "os/folder_lock.hpp"
#include "os/pending_file.hpp"

namespace squall {

struct OutputRules {
  std::vector<std::filesystem::path> inputs;
  bool overwrite = false;  // Otherwise replaced files are kept as backups.

  // If the outputs' names come from a solution's stored case, this is that solution. The names
  // cannot then lead out of the working folder.
  std::filesystem::path named_by = {};
};

// A command claims its outputs, which touches nothing, then opens them, then writes them. No output
// replaces an input or a file of another kind, none is shared with another live command, and a file
// that is replaced goes to a backup folder. Only one thread of one rank may use this class.
class Outputs {
 public:
  using Path = std::filesystem::path;

  explicit Outputs(OutputRules rules) : rules_(std::move(rules)) {}
  ~Outputs() { report(); }

  // Returns the path to write. The `owner` is the section that names the file, and is empty if the
  // command line does. Several owners may each claim a different `part` of one file.
  Path claim(const Path& wanted, FileKind kind, const std::string& owner = "",
             const std::string& part = "");

  // Claims the files that a pattern is expected to give, in order. Those that exist are moved on
  // opening, so that a run which stops early leaves no mixture of two runs.
  void claim_series(const Path& pattern, std::span<const Path> names, FileKind kind,
                    const std::string& owner);

  // Claims only the folder, for a file whose name is not known yet.
  void claim_folder_of(const Path& wanted, FileKind kind);

  void claim_restart_pointer(const Path& path);

  bool has_file(const Path& wanted);

  // Makes the folders and takes the locks.
  void open();

  // Returns the destination through which to replace a file that has been claimed.
  Destination destination(const Path& path);

  // Claims a file that is named as a run goes on. Its results must not be lost, so a name that is
  // not available gets a number. Another thread may write the file.
  Destination next_file(const Path& wanted, FileKind kind, const std::string& owner);

  // Acts as `next_file`, for a solution of the whole mesh. Any restart pointer will name it.
  Destination next_restart_file(const Path& wanted, const std::string& owner);
  void withdraw_restart_pointer();

  // Says where files have been moved to.
  void report() { backups_.report(); }

  // Lets other commands have the files.
  void close() { folders_.clear(); }

 private:
  struct Claim {
    Path path;
    FileKind kind;
    std::map<std::string, std::string> owners = {};  // [part]
    std::optional<Path> backup = {};  // This is set once the earlier file has been dealt with.
  };

  Path confine(const Path& path);
  bool is_input(const Path& path) const;
  std::optional<std::string> objection(const Path& path, FileKind kind) const;
  void record(const Path& path, FileKind kind, const std::string& owner, const std::string& part);
  void require_folder(const Path& path, FileKind kind);
  bool lock(const Path& identity, FileKind kind);
  void set_aside(Claim& claim);

  OutputRules rules_;
  std::map<Path, Claim> claims_;  // The key is a path that is the same for every spelling.
  std::vector<Path> displaced_;
  std::map<Path, std::unique_ptr<FolderLock>> folders_;
  std::set<Path> refused_folders_;
  Backups backups_;
  std::optional<RestartPointer> restart_pointer_;
};

}  // namespace squall
