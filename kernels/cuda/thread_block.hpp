// Runs a fused kernel on a real thread block. Only NVRTC compiles this file; tests use an emulator.
#pragma once

#include "kernels/cuda/warp_product.hpp"
#include "kernels/intrinsics.hpp"
#include "kernels/patch/arguments.hpp"

namespace squall {

// The 32 threads of a warp form a team for an ElementFilter.
template <class T>
struct WarpTeam {
  using Real = T;
  static constexpr int size = 32;
  static constexpr int max_kept_points = 5 * size;

  SQUALL_INLINE static int lane() { return threadIdx.x % size; }
  SQUALL_INLINE static bool is_first() { return lane() == 0; }
  // With load_constant, the compiler would take the loads out of the loop over elements, and spill.
  SQUALL_INLINE static T load(const T* values) { return values[lane()]; }
  SQUALL_INLINE static unsigned vote(bool condition) { return __ballot_sync(~0U, condition); }
  SQUALL_INLINE static void sync() { __syncwarp(); }

  // Unlike a load and a store, an atomic addition does not make the warp wait.
  SQUALL_INLINE static void count(unsigned* total) {
    if (is_first()) atomicAdd(total, 1U);
  }

  SQUALL_INLINE static T team_min(T value) {
    SQUALL_UNROLL
    for (int distance = size / 2; distance > 0; distance /= 2) {
      value = min(value, __shfl_xor_sync(~0U, value, distance));
    }
    return value;
  }

  template <int Dim, class Work>
  SQUALL_INLINE static void each(const State<T, Dim>& state, const Work& work) {
    work(lane(), state);
  }
};

template <class Kernel>
class ThreadBlock {
 public:
  SQUALL_INLINE ThreadBlock(const int* guard, bool joins_previous)
      : guard_(guard), joins_previous_(joins_previous) {
    thread_.index = threadIdx.x;
  }

  // Runs one phase of the kernel.
  template <class Phase>
  SQUALL_INLINE void each(const Phase& phase) {
    phase(thread_);
  }

  // Runs phases, without barriers between warps, on the warps that pass a test as a whole.
  template <class Test, class Phases>
  SQUALL_INLINE void for_warps(const Test& test, const Phases& phases) {
    if (test(thread_)) phases();
  }

  // Adds a column of tiles times the states `operand(thread)` to each thread's member `sums`.
  template <class T, class Operand, class Sums>
  SQUALL_INLINE void add_product(const T* tiles, const Operand& operand, Sums sums) {
    add_warp_product(tiles, operand(thread_), thread_.*sums);
  }

  SQUALL_INLINE void sync() const { __syncthreads(); }

  // This barrier need only hold within each group of `size` consecutive threads.
  SQUALL_INLINE void sync_groups_of(int size) const {
    if (32 % size == 0) {
      __syncwarp();
    } else {
      __syncthreads();
    }
  }

  // Acts as a barrier, and returns whether the test holds for any thread.
  template <class Test>
  SQUALL_INLINE bool sync_any(const Test& test) const {
    return __syncthreads_or(test(thread_)) != 0;
  }

  // Deals the items that pass a test to the whole warps in turn, and runs work(team, its index,
  // item) on each. Every test is made before any work.
  template <int Items, class Test, class Work>
  SQUALL_INLINE void deal_to_teams(const Test& test, const Work& work) const {
    using Team = WarpTeam<typename Kernel::Real>;
    constexpr int teams = Kernel::threads / Team::size;
    static_assert(Items <= 8 * sizeof(Word));
    const int team = thread_.index / Team::size;
    Word items = 0;
    SQUALL_UNROLL
    for (int first = 0; first < Items && team < teams; first += Team::size)
      items |= Word{Team::vote(first + Team::lane() < Items && test(first + Team::lane()))}
               << first;
    sync();
    const auto pass_over = [&](int count) {
      for (int i = 0; i < count; ++i) items &= items - 1;
    };
    SQUALL_UNROLL_BY(1)
    for (pass_over(team); items != 0; pass_over(teams)) work(Team{}, team, __ffsll(items) - 1);
  }

  // A kernel that joins the previous one is admitted only once that has done the waiting.
  SQUALL_INLINE void await_previous_stage() {
    if (!joins_previous_) await_previous_kernel();
    admit_next_kernel();
    if (guard_ != nullptr) is_wanted_ = *guard_;
  }

  SQUALL_INLINE bool is_called_off() const { return is_wanted_ == 0; }

 private:
  const int* guard_;
  bool joins_previous_;
  int is_wanted_ = 1;
  typename Kernel::Thread thread_{};
};

template <class Kernel, class T>
SQUALL_INLINE void run_patch(const PatchArguments<T>& arguments, const T* operators,
                             const int* guard) {
  extern __shared__ __align__(16) unsigned char shared_memory[];
  auto& shared = *reinterpret_cast<typename Kernel::Shared*>(shared_memory);
  const int patch = arguments.order.patch(static_cast<int>(blockIdx.x));
  ThreadBlock<Kernel> block(guard, arguments.joins_previous);
  Kernel(arguments, operators, patch, shared).run(block);
  // The next kernel waits only for this one, which must therefore outlast the one that it joined.
  if (arguments.joins_previous && blockIdx.x == 0) await_previous_kernel();
}

}  // namespace squall
