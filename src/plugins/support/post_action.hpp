// The command that a plugin runs after each of its files.
#pragma once

#include <deque>
#include <future>

#include "config/config.hpp"
#include "parallel/communicator.hpp"

namespace squall {

// The command is split into words before names are put in, and never meets a shell. The root runs
// one command after another, in the background. All functions but the constructor are collective.
class PostAction {
 public:
  // Reads post-action and post-action-mode, which are optional. A command that `is_stored` in a
  // solution, which may be anybody's, is never run.
  PostAction(const Section& section, const Communicator& world, std::string mesh, bool is_stored);

  // Runs the command once the file is `written`, unless the run is about to fail.
  void queue(const std::shared_future<void>& written, const std::filesystem::path& solution,
             double time);

  // Waits until no command is left, or one if they do not block. A signal to stop ends the wait.
  void wait_before_next_file();
  void wait_for_all();

  // Throws if a blocking command has failed, unless a signal may be the cause. Warns of the others.
  void report();

 private:
  using Fault = std::optional<std::string>;

  std::vector<std::string> fill(const std::string& solution, double time) const;
  bool is_busy(std::size_t max_left);

  const Communicator& world_;
  std::vector<std::string> words_;
  std::string mesh_;
  bool blocks_ = true;
  std::deque<std::shared_future<Fault>> running_;
  std::vector<std::string> faults_;
};

}  // namespace squall
