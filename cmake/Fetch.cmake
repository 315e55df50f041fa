# Downloads the small libraries that SQUALL_FETCH asks for, and builds them into Squall.
include(FetchContent)
if(POLICY CMP0135)
  cmake_policy(SET CMP0135 NEW)
endif()

# Each library is a folder of headers and at most one source file, so its own build system is not used.
function(squall_download name target version url sha256 headers)
  message(STATUS "Squall: fetching ${name} ${version}")
  FetchContent_Declare(${name} URL ${url} URL_HASH SHA256=${sha256} SOURCE_SUBDIR unused)
  FetchContent_MakeAvailable(${name})
  FetchContent_GetProperties(${name} SOURCE_DIR folder)

  add_library(${target} INTERFACE IMPORTED)
  target_include_directories(${target} INTERFACE ${folder}/${headers})
  foreach(source ${ARGN})
    add_library(squall_${name} STATIC ${folder}/${source})
    set_target_properties(squall_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    target_include_directories(squall_${name} PRIVATE ${folder}/${headers})
    target_link_libraries(${target} INTERFACE squall_${name})
  endforeach()
  set(${name}_FOUND TRUE PARENT_SCOPE)
  set(${name}_VERSION ${version} PARENT_SCOPE)
endfunction()

# Does nothing for a library that is not one of the small ones.
macro(squall_fetch name)
  if("${name}" STREQUAL "Eigen3")
    squall_download(Eigen3 Eigen3::Eigen 3.4.0
      https://gitlab.com/libeigen/eigen/-/archive/3.4.0/eigen-3.4.0.tar.bz2
      b4c198460eba6f28d34894e3a5710998818515104d6e74e5cc331ce31e46e626 .)
  elseif("${name}" STREQUAL "fmt")
    squall_download(fmt fmt::fmt 9.1.0
      https://github.com/fmtlib/fmt/archive/refs/tags/9.1.0.tar.gz
      5dea48d1fcddc3ec571ce2058e13910a0d4a6bab4cc09a809d8b1dd1c88ae6f2 include src/format.cc)
  elseif("${name}" STREQUAL "CLI11")
    squall_download(CLI11 CLI11::CLI11 2.1.2
      https://github.com/CLIUtils/CLI11/archive/refs/tags/v2.1.2.tar.gz
      26291377e892ba0e5b4972cdfd4a2ab3bf53af8dac1f4ea8fe0d1376b625c8cb include)
  elseif("${name}" STREQUAL "nlohmann_json")
    squall_download(nlohmann_json nlohmann_json::nlohmann_json 3.11.2
      https://github.com/nlohmann/json/archive/refs/tags/v3.11.2.tar.gz
      d69f9deb6a75e2580465c6c4c5111b89c4dc2fa94e3a85fcd2ffcd9a143d9273 include)
  elseif("${name}" STREQUAL "INIH")
    squall_download(INIH INIH r59
      https://github.com/benhoyt/inih/archive/refs/tags/r59.tar.gz
      062279922805f5e9a369551a08d5ddb506140fe50774183ffdbb7c22bb97e3f4 . ini.c)
  elseif("${name}" STREQUAL "XXHASH")
    squall_download(XXHASH XXHASH 0.8.1
      https://github.com/Cyan4973/xxHash/archive/refs/tags/v0.8.1.tar.gz
      3bb6b7d6f30c591dd65aaaff1c8b7a5b94d81687998ca9400082c739a690436c . xxhash.c)
  elseif("${name}" STREQUAL "TINYXML2")
    squall_download(TINYXML2 TINYXML2 9.0.0
      https://github.com/leethomason/tinyxml2/archive/refs/tags/9.0.0.tar.gz
      cc2f1417c308b1f6acc54f88eb70771a0bf65f76282ce5c40e54cfe52952702c . tinyxml2.cpp)
  elseif("${name}" STREQUAL "STB_HEADERS")
    squall_download(STB_HEADERS STB_HEADERS 8b5f1f3
      https://github.com/nothings/stb/archive/8b5f1f37b5b75829fc72d38e7b5d4bcbf8a26d55.tar.gz
      c47cf5abe21e1d620afccd159c23fe71dfa86eb270015a7646a4f79e9bfd5503 .)
  endif()
endmacro()
