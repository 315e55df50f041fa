// Any bytes must give a mesh or an Error.
#include "io/gmsh/reader.hpp"

#include "base/errors.hpp"
#include "base/log.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  squall::log::mute();
  try {
    squall::mesh_from_gmsh({bytes, size}, "mesh", {{"wall"}});
  } catch (const squall::Error&) {
    // A refusal is a right answer.
  }
  return 0;
}
