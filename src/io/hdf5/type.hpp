// The types of values in an HDF5 file.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <functional>
#include <numeric>
#include <string>
#include <vector>

namespace squall {

// A type is a number or a packed record. Only a record's members have names, or are arrays.
struct Hdf5Type {
  enum Kind { boolean, int16, uint16, int32, int64, float32, float64, record };

  Kind kind;
  std::string name = {};
  std::size_t length = 0;  // The length is 0 unless the type is an array.
  std::vector<Hdf5Type> members = {};

  std::size_t bytes() const {
    constexpr std::array<std::size_t, record + 1> sizes{1, 2, 2, 4, 8, 4, 8, 0};
    std::size_t sum = sizes[kind];
    for (const Hdf5Type& member : members) sum += member.bytes();
    return sum * std::max<std::size_t>(length, 1);
  }
};

using Extents = std::vector<std::size_t>;

inline std::size_t value_count(const Extents& extents) {
  return std::accumulate(extents.begin(), extents.end(), std::size_t{1}, std::multiplies{});
}

// unpack and pack copy one member of a packed record, and move `at` past it.
template <class T>
T unpack(const std::byte*& at) {
  T value;
  std::memcpy(&value, at, sizeof(T));
  at += sizeof(T);
  return value;
}

template <class T>
void pack(std::byte*& at, T value) {
  std::memcpy(at, &value, sizeof(T));
  at += sizeof(T);
}

}  // namespace squall
