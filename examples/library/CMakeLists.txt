# A program that uses Squall: an installed one, or with -DSQUALL_GIT=<URL> one that is fetched.
cmake_minimum_required(VERSION 3.22)
project(least_pressure LANGUAGES CXX)

if(SQUALL_GIT)
  set(SQUALL_TAG main CACHE STRING "The commit, tag or branch to fetch")
  include(FetchContent)
  FetchContent_Declare(squall GIT_REPOSITORY ${SQUALL_GIT} GIT_TAG ${SQUALL_TAG})
  FetchContent_MakeAvailable(squall)
else()
  find_package(squall 0.2 REQUIRED)
endif()

add_executable(least_pressure least_pressure.cpp)
target_link_libraries(least_pressure PRIVATE squall::squall)
