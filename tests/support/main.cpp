#include <gtest/gtest.h>

#include "base/log.hpp"
#include "parallel/communicator.hpp"

int main(int argc, char** argv) {
  const squall::MpiSession mpi;
  squall::log::mute();
  testing::InitGoogleTest(&argc, argv);
  return RUN_ALL_TESTS();
}
