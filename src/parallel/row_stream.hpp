// Brings rows that are spread over the ranks to the root, in order and in bounded pieces.
#pragma once

#include <functional>
#include <span>

#include "parallel/communicator.hpp"

namespace squall {

// Where the rows of one array of a file come from.
struct RowOrder {
  int count = 0;
  std::vector<int> own;     // the numbers of this rank's rows, ascending
  std::vector<int> owners;  // by row, on the root only
};

// Takes consecutive rows, from `first` on, and the ranks that they came from.
using RowSink =
    std::function<void(std::size_t first, std::span<const int> ranks, const std::byte* rows)>;

// `rows` are the rank's own. The sink is called on the root, and must not
// throw, or the other ranks would be left waiting.
void stream_rows(const Communicator& ranks, const RowOrder& order, const std::byte* rows,
                 std::size_t row_bytes, const RowSink& sink);

}  // namespace squall
