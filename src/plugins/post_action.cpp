#include "plugins/post_action.hpp"

#include "base/child_process.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "io/name_pattern.hpp"

namespace squall {

PostAction::PostAction(const Section& section, std::string mesh) : mesh_(std::move(mesh)) {
  section.pass_over({"post-action-mode"});
  if (!section.has("post-action")) return;
  blocks_ = section.word("post-action-mode", {"blocking", "non-blocking"}, {}, "blocking") == 0;
  section.keep_private("post-action");
  section.parse("post-action", [&](const std::string& command) {
    words_ = split_words(command);
    const std::vector<std::string> example = fill("", 0);
    if (example.empty() || is_program(example.front())) return;
    throw std::invalid_argument(
        fmt::format("there is no program '{}' to run", excerpt(example.front())));
  });
}

std::vector<std::string> PostAction::fill(const std::string& solution, double time) const {
  std::vector<std::string> words = words_;
  for (std::string& word : words) {
    word = format_fields(word, [&](const std::string& field) {
      if (field == "soln") return solution;
      if (field == "mesh") return mesh_;
      if (field == "t" || field.starts_with("t:"))
        return format_name(fmt::format("{{{}}}", field), time, 0);
      throw std::invalid_argument(
          fmt::format("cannot fill in {{{}}}; use {{soln}}, {{mesh}} or {{t}}", excerpt(field)));
    });
  }
  return words;
}

void PostAction::run(const std::filesystem::path& solution, double time) {
  if (words_.empty()) return;
  const auto action = [words = fill(solution.string(), time),
                       solution]() -> std::optional<std::string> {
    const std::optional<std::string> fault = run_program(words);
    if (!fault) return std::nullopt;
    return fmt::format("the post-action for {}, {}, {}", solution.string(), excerpt(words.front()),
                       *fault);
  };
  if (!blocks_) {
    finish();
    running_ = std::async(std::launch::async, action);
  } else if (const std::optional<std::string> fault = action()) {
    throw bad_environment("{}", *fault);
  }
}

void PostAction::finish() {
  if (!running_.valid()) return;
  if (const std::optional<std::string> fault = running_.get()) log::warning(*fault);
}

}  // namespace squall
