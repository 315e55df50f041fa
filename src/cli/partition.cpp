#include "cli/commands.hpp"
#include "commands/mesh_commands.hpp"

namespace squall::cli {

void add_partition(CLI::App& app, ExitCode& code) {
  CLI::App& group = add_command(app, "partition", "Manage the partitionings of a .pyfrm file",
                                "squall partition add mesh.pyfrm 4");
  group.require_subcommand(1);
  const auto options = std::make_shared<PartitionOptions>();
  const auto add_verb = [&](const std::string& name, const std::string& purpose,
                            const std::string& rest,
                            ExitCode (*work)(const PartitionOptions&)) -> CLI::App& {
    CLI::App& verb =
        add_command(group, name, purpose, "squall partition " + name + " mesh.pyfrm" + rest);
    add_file(verb, "mesh", options->mesh, ".pyfrm file");
    return *verb.callback([options, work, &code] { code = work(*options); });
  };

  CLI::App& add =
      add_verb("add", "Divide the mesh with METIS, and store the parts", " 4", partition_add);
  add.add_option("np", options->parts, "The number of parts, or their weights, as in 2:1*3")
      ->required();
  add.add_option("name", options->name, "By default, the number of parts");
  add.add_flag("-f,--force", options->force, "Replace a partitioning of that name");
  add.add_option("-p", "The partitioner")->check(CLI::IsMember({"metis"}));
  add.add_option("-e", options->element_weights, "quad:WEIGHT, tri:WEIGHT, hex:WEIGHT, or balanced")
      ->allow_extra_args(false);
  add.add_option("--popt", options->metis_options,
                 "KEY:VALUE for minconn, ncuts, niter, seed or ufactor")
      ->allow_extra_args(false);

  CLI::App& list = add_verb("list", "Name the stored partitionings", "", partition_list);
  CLI::App& info = add_verb("info", "Count the elements in each part", " 4", partition_info);
  CLI::App& remove = add_verb("remove", "Remove a partitioning", " 4", partition_remove);
  for (CLI::App* verb : {&info, &remove})
    verb->add_option("name", options->name, "The partitioning")->required();
  for (CLI::App* verb : {&list, &info})
    verb->add_option("-s,--sep", options->separator, "Between columns; by default a tab");
}

}  // namespace squall::cli
