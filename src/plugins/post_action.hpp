// The command that a plugin runs after each of its files.
#pragma once

#include <future>

#include "config/config.hpp"

namespace squall {

// The command is split into words before names are put in, and never meets a shell.
class PostAction {
 public:
  // Reads post-action and post-action-mode. There need be none.
  PostAction(const Section& section, std::string mesh);

  // Throws if a blocking command fails. A non-blocking one first waits for the one before.
  void run(const std::filesystem::path& solution, double time);

  // Waits for a non-blocking command, and warns if it failed.
  void finish();

 private:
  std::vector<std::string> fill(const std::string& solution, double time) const;

  std::vector<std::string> words_;
  std::string mesh_;
  bool blocks_ = true;
  std::future<std::optional<std::string>> running_;  // gives a message if it fails
};

}  // namespace squall
