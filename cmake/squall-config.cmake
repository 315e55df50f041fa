# For find_package(squall), which gives the target squall::squall.
include(${CMAKE_CURRENT_LIST_DIR}/squall-targets.cmake)
