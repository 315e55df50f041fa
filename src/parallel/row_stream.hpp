// Brings rows that are spread over the ranks to the root, in order and in bounded pieces.
#pragma once

#include <functional>
#include <span>

#include "parallel/communicator.hpp"

namespace squall {

// Says which rank each row of a file's array comes from.
struct RowOrder {
  int count = 0;
  std::vector<int> own;     // These are the numbers of this rank's rows, ascending.
  std::vector<int> owners;  // [row]; only the root has them.
};

// A sink takes consecutive rows, from `first` on, and the ranks that they came from.
using RowSink =
    std::function<void(std::size_t first, std::span<const int> ranks, const std::byte* rows)>;

// Streams the rank's own `rows` to the root. The sink is called on the root, and must not throw, or
// the other ranks would be left waiting.
void stream_rows(const Communicator& ranks, const RowOrder& order, const std::byte* rows,
                 std::size_t row_bytes, const RowSink& sink);

}  // namespace squall
