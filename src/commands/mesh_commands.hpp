// squall import and squall partition
#pragma once

#include <vector>

#include "squall/squall.hpp"

namespace squall {

struct ImportOptions {
  std::filesystem::path gmsh;  // "-" stands for standard input.
  std::filesystem::path pyfrm;
  double straightness = 1e-5;
  bool joins_named_curves = false;
  bool overwrite = false;
};

// The strings have the syntax of PyFR's options.
struct PartitionOptions {
  std::filesystem::path mesh;
  std::string parts;  // This is a count, or weights such as 2:1*3.
  std::string name;
  bool force = false;
  std::vector<std::string> element_weights;  // shape:weight, or balanced
  std::vector<std::string> metis_options;    // key:value
  std::string separator = "\t";
};

ExitCode import_mesh(const ImportOptions& options);

ExitCode partition_add(const PartitionOptions& options);
ExitCode partition_list(const PartitionOptions& options);
ExitCode partition_info(const PartitionOptions& options);
ExitCode partition_remove(const PartitionOptions& options);

}  // namespace squall
