// A 128-bit digest, for telling contents apart; it is no defence against forgery.
#pragma once

#include <cstddef>
#include <span>
#include <string>

namespace squall {

// Returns the digest as 32 hexadecimal digits.
std::string digest_bytes(std::span<const std::byte> bytes);

template <class Range>
std::string digest(const Range& values) {
  return digest_bytes(std::as_bytes(std::span(values)));
}

}  // namespace squall
