#include "cli/commands.hpp"

#include <fmt/ranges.h>

#include "base/text.hpp"

namespace squall::cli {

std::vector<std::string> arguments_to_parse(int argc, char** argv) {
  std::vector<std::string> words(argv + 1, argv + argc);
  std::for_each(words.begin(), std::find(words.begin(), words.end(), "--"), [](std::string& word) {
    if (word.starts_with("-.") && parse_number<double>(split(word, ',').front()))
      word.insert(1, "0");
  });
  return {words.rbegin(), words.rend()};
}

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

void add_view_files(CLI::App& command, ViewFiles& files, const std::string& output) {
  add_file(command, "MESH", files.mesh, ".msh or .pyfrm file");
  add_file(command, "SOLN", files.solutions.emplace_back(), ".pyfrs file");
  add_file(command, "OUT", files.output, output);
  add_force_option(command, files.force);
}

ViewFiles view_files(std::string_view command, const std::vector<std::string>& names, bool force) {
  if (names.size() < 3)
    throw CLI::ValidationError(
        fmt::format("{} needs a mesh, a solution and a file to write", command));
  if (std::ranges::any_of(names, &std::string::empty))
    throw CLI::ValidationError("a file's name is empty");
  return {names.front(), {names.begin() + 1, names.end() - 1}, names.back(), force};
}

CLI::Option& add_numbers(CLI::App& command, const std::string& name,
                         const std::vector<std::string>& labels, const std::string& purpose,
                         const std::function<void(const std::vector<double>&)>& take) {
  const auto check = [name, take](const std::vector<double>& numbers) {
    if (!std::all_of(numbers.begin(), numbers.end(),
                     [](double number) { return std::isfinite(number); }))
      throw CLI::ValidationError(name, "takes only finite numbers");
    take(numbers);
  };
  return *command.add_option_function<std::vector<double>>(name, check, purpose)
              ->expected(static_cast<int>(labels.size()))
              ->allow_extra_args(false)
              ->delimiter(',')
              ->option_text(fmt::to_string(fmt::join(labels, " ")));
}

void add_backend_option(CLI::App& command, Backend& backend) {
  const auto choose = [&backend](const std::string& name) {
    backend = name == "cuda" ? Backend::cuda : Backend::cpu;
  };
  command
      .add_option_function<std::string>("-b,--backend", choose,
                                        "openmp is cpu; the default is cuda if there is a GPU")
      ->take_last()  // A job script gives -b before its user's options.
      ->check(CLI::IsMember({"cuda", "cpu", "openmp"}));
}

void add_set_option(CLI::App& command, std::vector<std::string>& settings) {
  command.add_option("--set", settings, "Override a key of the .ini file; may be repeated")
      ->allow_extra_args(false)
      ->option_text("SECTION.KEY=VALUE");
}

void add_partitioning_option(CLI::App& command, std::optional<std::string>& name) {
  command.add_option("-P,--pname", name, "One of a .pyfrm file's partitionings")->type_name("NAME");
}

void add_format_options(CLI::App& command, ReportFormat& format) {
  command.add_flag_callback(
      "--csv", [&format] { format = ReportFormat::csv; }, "Print CSV");
  command
      .add_flag_callback(
          "--json", [&format] { format = ReportFormat::json; }, "Print JSON")
      ->excludes("--csv");
}

void add_overwrite_option(CLI::App& command, bool& overwrite) {
  command.add_flag("--overwrite", overwrite,
                   "Discard the files that this replaces; keep no backups");
}

void add_force_option(CLI::App& command, bool& force) {
  command.add_flag("--force", force, "Take a solution of another mesh with as many elements");
}

}  // namespace squall::cli
