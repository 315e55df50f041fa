// Any bytes at any address must give nothing, or records that lie within them.
#include <cstdlib>
#include <sstream>

#include "io/hdf5/raw_records.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  const std::string text(bytes, size);
  std::istringstream file(text);
  squall::find_raw_records(file, ~std::uint64_t{size});
  for (std::size_t at = text.find("OHDR"); at < size; at = text.find("OHDR", at + 1)) {
    const std::optional<squall::RawRecords> found = squall::find_raw_records(file, at);
    if (found &&
        (found->address > size || found->count > (size - found->address) / found->record_bytes))
      std::abort();
  }
  return 0;
}
