#include "commands/libraries.hpp"

#include "base/version.hpp"
#include "device/gpus.hpp"
#include "io/hdf5/reader.hpp"
#include "parallel/communicator.hpp"
#include "partition/ranks.hpp"

namespace squall {

std::string describe_versions() {
  return fmt::format("{}\n{}\n{}\n{}\n{}\n{}", creator(), MpiSession::library(), cuda_versions(),
                     hdf5_version(), metis_version(), built_with());
}

}  // namespace squall
