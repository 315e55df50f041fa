// Writes a .pyfrm mesh, and changes its partitionings. The file is replaced whole or not at all.
#pragma once

#include "os/pending_file.hpp"
#include "partition/ranks.hpp"

namespace squall {

// Writes the mesh with one partitioning, "1", which has a single part.
void write_pyfrm(const Destination& target, const Mesh& mesh, const std::string& creator);

// `mesh` must be the mesh in the file. A partitioning of the same name is replaced.
void add_partitioning(const std::filesystem::path& path, const std::string& name, const Mesh& mesh,
                      const Owners& owners, int parts);

void remove_partitioning(const std::filesystem::path& path, const std::string& name);

}  // namespace squall
