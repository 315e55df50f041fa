// Brings rows that are spread over the ranks to the root, in mesh order and in bounded pieces.
#pragma once

#include <functional>
#include <span>

#include "parallel/distribute.hpp"

namespace squall {

// Takes consecutive rows, from `first` on, and the ranks that they came from.
using RowSink =
    std::function<void(std::size_t first, std::span<const int> ranks, const std::byte* rows)>;

// `rows` has one for each of the rank's own elements. The sink is called on the root, and must not
// throw, or the other ranks would be left waiting.
void stream_rows(const Communicator& ranks, const DistributedMesh& mesh, Shape shape,
                 const std::byte* rows, std::size_t row_bytes, const RowSink& sink);

}  // namespace squall
