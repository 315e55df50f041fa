// The kinds of file that commands write, and how one that exists is recognised.
#pragma once

#include <filesystem>
#include <string_view>

namespace squall {

enum class FileKind {
  solution,
  averages,
  csv_table,
  hdf5_table,
  mesh,
  scaling_table,
  chart,
  wall_profile,
  vtk,
  picture,
  checkpoint_name,
  other,
};

struct KindRules {
  std::string_view noun;
  bool is_hdf5 = false;
  bool is_of_a_run = false;  // its folder is made if it is missing
  bool is_kept = true;       // false if it is only a view of other files, and gets no backup
};

KindRules rules_of(FileKind kind);

// By the contents of a regular file. One that is empty or damaged is taken to be as `expected`.
FileKind kind_of(const std::filesystem::path& path, FileKind expected);

}  // namespace squall
