#include "device/profile_range.hpp"

#include <nvtx3/nvToolsExt.h>

namespace squall {

void ProfileRange::push(const char* name) {
  nvtxRangePushA(name);
}

void ProfileRange::pop() {
  nvtxRangePop();
}

}  // namespace squall
