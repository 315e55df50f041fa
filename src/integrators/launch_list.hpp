// A time step as a list of launches, and the graphs in which a device replays such lists.
#pragma once

#include <functional>
#include <map>
#include <vector>

#include "device/device.hpp"

namespace squall {

class LaunchList {
 public:
  // A launch can be recorded if it only queues work, and asks nothing of the host.
  void add(std::function<void()> launch, bool is_recordable) {
    launches_.push_back(std::move(launch));
    is_recordable_ = is_recordable_ && is_recordable;
  }

  bool is_recordable() const { return is_recordable_; }

  void run() const {
    for (const auto& launch : launches_) launch();
  }

 private:
  std::vector<std::function<void()>> launches_;
  bool is_recordable_ = true;
};

// A graph keeps the addresses that its launches had when it was recorded, so a `Key` must tell
// apart any two states in which they would differ.
template <class Key>
class GraphCache {
 public:
  explicit GraphCache(Device& device) : device_(device) {}

  // Runs the list `repeats` times, as one graph. The list must outlast the cache.
  void replay(const LaunchList& list, Index repeats, const Key& key) {
    std::function<void()>& graph = graphs_[{&list, repeats, key}];
    if (!graph) {
      graph = device_.record([&list, repeats] {
        for (Index i = 0; i < repeats; ++i) list.run();
      });
    }
    graph();
  }

 private:
  Device& device_;
  std::map<std::tuple<const LaunchList*, Index, Key>, std::function<void()>> graphs_;
};

}  // namespace squall
