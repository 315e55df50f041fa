#include "cli/commands.hpp"

namespace squall::cli {

CLI::App& add_command(CLI::App& parent, const std::string& name, const std::string& purpose,
                      const std::string& example) {
  return *parent.add_subcommand(name, purpose)->footer("Example:\n  " + example);
}

void add_file(CLI::App& command, const std::string& name, std::filesystem::path& path,
              const std::string& purpose) {
  const auto keep = [&path, name](const std::string& text) {
    if (text.empty()) throw CLI::ValidationError(name, "the file's name is empty");
    path = text;
  };
  command.add_option_function<std::string>(name, keep, purpose)->required()->type_name("FILE");
}

void add_backend_option(CLI::App& command, Backend& backend) {
  const auto choose = [&backend](const std::string& name) {
    backend = name == "cuda" ? Backend::cuda : Backend::cpu;
  };
  command
      .add_option_function<std::string>("-b,--backend", choose,
                                        "openmp is cpu; the default is cuda if there is a GPU")
      ->check(CLI::IsMember({"cuda", "cpu", "openmp"}));
}

void add_partitioning_option(CLI::App& command, std::optional<std::string>& name) {
  command.add_option("-P,--pname", name, "One of a .pyfrm file's partitionings")->type_name("NAME");
}

void add_format_options(CLI::App& command, ListingFormat& format) {
  command.add_flag_callback(
      "--csv", [&format] { format = ListingFormat::csv; }, "Print CSV");
  command
      .add_flag_callback(
          "--json", [&format] { format = ListingFormat::json; }, "Print JSON")
      ->excludes("--csv");
}

void add_force_option(CLI::App& command, bool& force) {
  command.add_flag("--force", force, "Take a solution of another mesh with as many elements");
}

}  // namespace squall::cli
