// Where each rank runs, and what follows from the list of them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "squall/squall.hpp"

namespace squall {

struct Seat {
  std::string host;
  int threads = 1;
  int visible_gpus = 0;
  int gpu_index = -1;  // among those that the rank can see
  std::string gpu_name;
  std::string gpu_uuid;
  std::string problem;  // why it has no GPU, if it looked for one

  bool has_gpu() const { return gpu_index >= 0; }
};

// Every rank must have a GPU, unless none was asked for and no rank can see one.
void require_one_backend(Backend backend, const std::vector<Seat>& seats);

// The name of each GPU in use, once however many ranks share it.
std::vector<std::string> distinct_gpus(const std::vector<Seat>& seats);

std::optional<std::string> sharing_warning(const std::vector<Seat>& seats);

// A line for each rank. `elements` may be empty.
std::string seat_table(const std::vector<Seat>& seats, const std::vector<int>& elements);

}  // namespace squall
