// Small matrices times packs of states, with the sums held in registers.
#pragma once

#include "kernels/physics/state.hpp"

namespace squall {

// The SIMD registers can hold this many sums.
template <class V>
constexpr int max_sums = sizeof(V) == 64 ? 6 : 3;

// A term is a matrix, `coefficient(to, from)`, times a vector of states, `input(from)`.
template <class Coefficient, class Input>
struct Term {
  int inputs;
  Coefficient coefficient;
  Input input;

  template <class V, int Count>
  SQUALL_INLINE void add_to(State<V> (&sums)[Count], int first) const {
    for (int from = 0; from < inputs; ++from) {
      const State<V> value = input(from);
#pragma GCC unroll 6
      for (int i = 0; i < Count; ++i)
        sums[i] = madd(V(coefficient(first + i, from)), value, sums[i]);
    }
  }
};

template <class Coefficient, class Input>
Term(int, Coefficient, Input) -> Term<Coefficient, Input>;

// Calls output(to, the sum of the terms) for `Count` outputs, from `first` on.
template <class V, int Count, class Output, class... Terms>
SQUALL_INLINE void sum_pass(int first, const Output& output, const Terms&... terms) {
  State<V> sums[Count];
#pragma GCC unroll 6
  for (State<V>& sum : sums) sum = {{V(0), V(0), V(0), V(0)}};
  (terms.add_to(sums, first), ...);
#pragma GCC unroll 6
  for (int i = 0; i < Count; ++i) output(first + i, sums[i]);
}

// Sums the outputs from `first` to `last` in as few passes as the registers allow, and in passes of
// about equal size.
template <class V, int Count = max_sums<V>, class Output, class... Terms>
SQUALL_INLINE void sum_rows(int first, int last, const Output& output, const Terms&... terms) {
  const auto passes_left = [&] {
    return static_cast<unsigned>(last - first + max_sums<V> - 1) / max_sums<V>;
  };
  for (; last - first > (Count - 1) * static_cast<int>(passes_left()); first += Count)
    sum_pass<V, Count>(first, output, terms...);
  if constexpr (Count > 1) {
    if (first < last) sum_rows<V, Count - 1>(first, last, output, terms...);
  }
}

// Does the same for a number of outputs that is known when compiling.
template <class V, int Outputs, int First = 0, class Output, class... Terms>
SQUALL_INLINE void sum_terms(const Output& output, const Terms&... terms) {
  constexpr int max_count = max_sums<V>;
  constexpr int count = (Outputs - First) / ((Outputs - First + max_count - 1) / max_count);
  constexpr int passes = (Outputs - First) / count;
  for (int first = First; first < First + passes * count; first += count)
    sum_pass<V, count>(first, output, terms...);
  if constexpr (First + passes * count < Outputs) {
    sum_terms<V, Outputs, First + passes * count>(output, terms...);
  }
}

// Wraps the costly input of an N x N term, and stores its values if the sums take several passes.
template <class V, int N, class Input>
SQUALL_INLINE auto each_once(const Input& input) {
  if constexpr (N <= max_sums<V>) {
    return input;
  } else {
    struct Stored {
      State<V> values[N];
      const State<V>& operator()(int i) const { return values[i]; }
    } stored;
    for (int i = 0; i < N; ++i) stored.values[i] = input(i);
    return stored;
  }
}

}  // namespace squall
