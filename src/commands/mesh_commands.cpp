#include "commands/mesh_commands.hpp"

#include <fmt/ranges.h>

#include "api/command.hpp"
#include "base/log.hpp"
#include "base/ranges.hpp"
#include "base/text.hpp"
#include "base/version.hpp"
#include "discretisation/discretisation.hpp"
#include "io/mesh_input.hpp"
#include "io/output/outputs.hpp"
#include "io/pyfr/pyfrm_writer.hpp"
#include "io/series/time_series.hpp"

namespace squall {
namespace {

int whole_number(const std::string& text, int minimum, int maximum, std::string_view what) {
  const int number = parse_number<int>(text).value_or(minimum - 1);
  if (number >= minimum && number <= maximum) return number;
  throw bad_input("{} must be a whole number from {} to {}, not '{}'", what, minimum,
                  with_commas(maximum), excerpt(text));
}

std::vector<int> read_target_weights(const std::string& text) {
  if (text.find_first_of(":*") == std::string::npos)
    return std::vector(whole_number(text, 1, max_parts, "the number of parts"), 1);
  std::vector<int> target_weights;
  for (const std::string& item : split(text, ':')) {
    const std::size_t star = item.find('*');
    const int repeats = star == std::string::npos ? 1
                                                  : whole_number(item.substr(star + 1), 1,
                                                                 max_parts, "the count after *");
    target_weights.insert(target_weights.end(), repeats,
                          whole_number(item.substr(0, star), 1, 1'000'000, "a part's weight"));
    if (target_weights.size() > max_parts)
      throw bad_input("there may be up to {} parts", with_commas(max_parts));
  }
  return target_weights;
}

PartitionRequest read_request(const PartitionOptions& options) {
  PartitionRequest request{.target_weights = read_target_weights(options.parts),
                           .costs = element_costs(usual_order),
                           .keeps_periodic_pairs = true};
  if (!options.element_weights.empty()) request.costs = for_every_shape(1);
  for (const std::string& item : options.element_weights) {
    const std::vector<std::string> pair = split(item, ':');
    const auto* const shape =
        std::ranges::find(all_shapes, item.substr(0, item.find(':')), shape_name);
    if (item == "balanced") {
      request.balances_each_shape = true;
    } else if (pair.size() == 2 && shape != all_shapes.end()) {
      request.costs[*shape] = whole_number(pair[1], 1, 100, "an element's weight");
    } else {
      throw bad_input("-e takes quad:WEIGHT, tri:WEIGHT, hex:WEIGHT or balanced, not '{}'",
                      excerpt(item));
    }
  }
  for (const std::string& item : options.metis_options) {
    const std::vector<std::string> pair = split(item, ':');
    if (pair.size() != 2) throw bad_input("--popt takes KEY:VALUE, not '{}'", excerpt(item));
    request.options[pair[0]] =
        whole_number(pair[1], 0, std::numeric_limits<int>::max(), "--popt " + excerpt(pair[0]));
  }
  return request;
}

const std::filesystem::path& imported(const std::filesystem::path& path) {
  if (is_pyfrm(path) || !std::filesystem::exists(path)) return path;
  throw bad_input(
      "{} is not a .pyfrm file; make one with squall import, or just run it, for Squall divides a "
      ".msh file by itself",
      path.string());
}

// Commands that change one mesh take turns, from reading it to replacing it.
void change_mesh(const std::filesystem::path& mesh,
                 const std::function<void(const std::filesystem::path& target)>& change) {
  const std::filesystem::path target =
      std::filesystem::is_symlink(mesh) ? std::filesystem::weakly_canonical(mesh) : mesh;
  PyfrmReader(imported(mesh)).partitioning_names();  // This best explains a wrong kind of file.
  Outputs outputs({});
  outputs.claim(target, FileKind::mesh);
  outputs.open();
  change(target);
}

}  // namespace

ExitCode import_mesh(const ImportOptions& options) {
  return run_alone([&] {
    std::error_code ignored;
    if (is_pyfrm(options.gmsh))
      throw bad_input("{} has been imported already; give the .msh file first",
                      options.gmsh.string());
    if (options.pyfrm.extension() == ".msh" ||
        std::filesystem::equivalent(options.gmsh, options.pyfrm, ignored)) {
      throw bad_input("{} is the name of a Gmsh file; name a .pyfrm file to write",
                      options.pyfrm.string());
    }
    const std::filesystem::path gmsh = options.gmsh == "-" ? "/dev/stdin" : options.gmsh;
    Outputs outputs({.inputs = {gmsh}, .overwrite = options.overwrite});
    outputs.claim(options.pyfrm, FileKind::mesh);
    const Mesh mesh = read_gmsh(gmsh, {{}, !options.joins_named_curves, options.straightness});
    outputs.open();
    write_pyfrm(outputs.destination(options.pyfrm), mesh, creator());
  });
}

ExitCode partition_add(const PartitionOptions& options) {
  return run_alone([&] {
    const PartitionRequest request = read_request(options);
    const std::string name =
        options.name.empty() ? std::to_string(request.target_weights.size()) : options.name;
    if (name == "." || name.find('/') != std::string::npos)
      throw bad_input("'{}' cannot name a partitioning; use letters and digits", excerpt(name));
    change_mesh(options.mesh, [&](const std::filesystem::path& target) {
      Mesh mesh;
      {
        const PyfrmReader file(options.mesh);
        const std::vector<std::string> names = file.partitioning_names();
        if (!options.force && contains(names, name)) {
          throw bad_input("{} already has a partitioning called '{}'; pass -f to replace it",
                          options.mesh.string(), excerpt(name));
        }
        mesh = file.read();
      }
      add_partitioning(target, name, mesh, partition_mesh(mesh, request),
                       static_cast<int>(request.target_weights.size()));
    });
  });
}

ExitCode partition_list(const PartitionOptions& options) {
  return run_alone([&] {
    const PyfrmReader file(imported(options.mesh));
    log::result(fmt::format("name{}parts", options.separator));
    for (const std::string& name : file.partitioning_names()) {
      log::result(fmt::format("{}{}{}", csv_line({name}), options.separator,
                              file.partitioning(name).parts.size()));
    }
  });
}

ExitCode partition_info(const PartitionOptions& options) {
  return run_alone([&] {
    const PyfrmReader file(imported(options.mesh));
    const StoredPartitioning stored = file.partitioning(options.name);
    const auto print = [&](std::string line, const auto& cell) {
      for (const Shape shape : all_shapes) {
        if (file.element_count(shape) > 0)
          line += fmt::format("{}{}", options.separator, cell(shape));
      }
      log::result(line);
    };
    print("part", shape_name);
    for (std::size_t part = 0; part < stored.parts.size(); ++part) {
      print(std::to_string(part), [&](Shape shape) { return stored.parts[part][shape].count; });
    }
  });
}

ExitCode partition_remove(const PartitionOptions& options) {
  return run_alone([&] {
    change_mesh(options.mesh, [&](const std::filesystem::path& target) {
      PyfrmReader(options.mesh).require_partitioning(options.name);
      remove_partitioning(target, options.name);
    });
  });
}

}  // namespace squall
