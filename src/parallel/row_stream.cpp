#include "parallel/row_stream.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>

namespace squall {

void stream_rows(const Communicator& ranks, const RowOrder& order, const std::byte* rows,
                 std::size_t row_bytes, const RowSink& sink) {
  constexpr std::size_t piece_bytes = std::size_t{8} << 20;
  const std::size_t total = order.count;
  if (total == 0) return;
  if (ranks.size() == 1) return sink(0, order.owners, rows);

  const std::size_t piece = std::min(total, piece_bytes / row_bytes);
  std::vector<std::byte> by_rank(ranks.is_root() ? piece * row_bytes : 0);
  std::vector<std::byte> in_order(by_rank.size());
  int sent = 0;
  for (std::size_t first = 0; first < total; first += piece) {
    const std::size_t last = std::min(first + piece, total);
    const int first_own = sent;
    while (sent < std::ssize(order.own) && std::cmp_less(order.own[sent], last)) ++sent;
    const std::span own(rows + first_own * row_bytes, (sent - first_own) * row_bytes);
    if (!ranks.is_root()) {
      ranks.gather_quietly(own, {}, nullptr);
      continue;
    }

    const auto owners = std::span(order.owners).subspan(first, last - first);
    std::vector<int> bytes(ranks.size());
    for (const int owner : owners) bytes[owner] += static_cast<int>(row_bytes);
    ranks.gather_quietly(own, bytes, by_rank.data());

    std::vector<std::size_t> next(ranks.size());
    std::exclusive_scan(bytes.begin(), bytes.end(), next.begin(), std::size_t{0});
    for (std::size_t row = 0; row < owners.size(); ++row) {
      std::memcpy(&in_order[row * row_bytes], &by_rank[next[owners[row]]], row_bytes);
      next[owners[row]] += row_bytes;
    }
    sink(first, owners, in_order.data());
  }
}

}  // namespace squall
