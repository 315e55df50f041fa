// A loop over OpenMP threads.
#pragma once

#include <omp.h>

#include <algorithm>
#include <exception>

namespace squall {

// Calls work(first, last) on pieces of [0, count). Each thread takes one contiguous range of
// pieces, the same in every call. If any piece throws, the exception of the earliest is rethrown.
template <class Work>
void parallel_for(long long count, long long piece, const Work& work,
                  int threads = omp_get_max_threads()) {
  std::exception_ptr error;
  long long failed = count;
#pragma omp parallel for num_threads(threads) schedule(static) if (count > 2 * piece)
  for (long long first = 0; first < count; first += piece) {
    try {
      work(first, std::min(first + piece, count));
    } catch (...) {
#pragma omp critical
      if (first < failed) {
        failed = first;
        error = std::current_exception();
      }
    }
  }
  if (error) std::rethrow_exception(error);
}

}  // namespace squall
