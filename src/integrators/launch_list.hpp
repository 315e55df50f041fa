// A time step as a list of launches, and the graphs in which a device replays such lists.
#pragma once

#include <functional>
#include <map>
#include <vector>

#include "device/device.hpp"

namespace squall {

class LaunchList {
 public:
  // A launch that has a guard is called off unless the flag there is set when its turn comes.
  void add(std::function<void()> launch, const int* guard = nullptr) {
    launches_.emplace_back(std::move(launch), guard);
  }

  void run(Device& device) const {
    for (const auto& [launch, guard] : launches_) device.guard(guard, launch);
  }

 private:
  std::vector<std::pair<std::function<void()>, const int*>> launches_;
};

// A graph keeps the addresses that its launches had when it was recorded, so a `Key` must tell
// apart any two states in which they would differ.
template <class Key>
class GraphCache {
 public:
  explicit GraphCache(Device& device) : device_(device) {}

  // Runs the list `repeats` times, as one graph. Its launches must ask nothing of the host.
  void replay(const LaunchList& list, Index repeats, const Key& key) {
    std::function<void()>& graph = graphs_[{&list, repeats, key}];
    if (!graph) {
      graph = device_.record([this, &list, repeats] {
        for (Index i = 0; i < repeats; ++i) list.run(device_);
      });
    }
    graph();
  }

  // This must follow any change to a list.
  void clear() { graphs_.clear(); }

 private:
  Device& device_;
  std::map<std::tuple<const LaunchList*, Index, Key>, std::function<void()>> graphs_;
};

}  // namespace squall
