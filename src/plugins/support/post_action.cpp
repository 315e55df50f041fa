#include "plugins/support/post_action.hpp"

#include "base/log.hpp"
#include "base/text.hpp"
#include "io/output/name_pattern.hpp"
#include "os/child_process.hpp"
#include "os/stop_signals.hpp"

namespace squall {

PostAction::PostAction(const Section& section, const Communicator& world, std::string mesh,
                       bool is_stored)
    : world_(world), mesh_(std::move(mesh)) {
  section.mark_used({"post-action-mode"});
  section.keep_private("post-action");
  if (!section.has("post-action")) return;
  if (is_stored) {
    log::warning(section
                     .error("post-action",
                            "a command that a solution holds is not run; to have one, give an .ini "
                            "file")
                     .what());
    return;
  }
  blocks_ =
      section.word("post-action-mode", {"blocking", "non-blocking"}, {}, "blocking") == "blocking";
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
  for (std::string& word : words) word = format_command_word(word, solution, mesh_, time);
  return words;
}

void PostAction::queue(const std::shared_future<void>& written,
                       const std::filesystem::path& solution, double time) {
  if (words_.empty() || !world_.is_root() || (blocks_ && !faults_.empty())) return;
  auto action = [words = fill(solution.string(), time), solution, written,
                 before = running_.empty() ? std::shared_future<Fault>()
                                           : running_.back()]() mutable -> Fault {
    if (before.valid()) std::exchange(before, {}).wait();
    try {
      written.get();
    } catch (const std::exception&) {
      return std::nullopt;  // The file's writer reports that failure.
    }
    const Fault fault = run_program(words);
    if (!fault) return std::nullopt;
    return fmt::format("the post-action for {}, {}, {}", solution.string(), excerpt(words.front()),
                       *fault);
  };
  running_.emplace_back(std::async(std::launch::async, std::move(action)));
}

// Waits briefly, and returns whether more than `max_left` commands are still unfinished.
bool PostAction::is_busy(std::size_t max_left) {
  if (words_.empty()) return false;
  while (running_.size() > max_left &&
         running_.front().wait_for(std::chrono::milliseconds(50)) == std::future_status::ready) {
    if (const Fault& fault = running_.front().get()) faults_.push_back(*fault);
    running_.pop_front();
  }
  return world_.any(running_.size() > max_left);
}

void PostAction::wait_before_next_file() {
  while (is_busy(blocks_ ? 0 : 1) && !world_.any(StopSignals::received() != 0)) {
  }
}

void PostAction::wait_for_all() {
  while (is_busy(0)) {
  }
}

void PostAction::report() {
  if (words_.empty()) return;
  const bool is_stopping = world_.any(StopSignals::received() != 0);
  world_.collective_try([&] {
    for (const std::string& fault : std::exchange(faults_, {})) {
      if (blocks_ && !is_stopping) throw bad_environment("{}", fault);
      log::warning(fault);
    }
  });
}

}  // namespace squall
