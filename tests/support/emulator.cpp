#include "support/emulator.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <random>
#include <utility>

#include "device/block_format.hpp"
#include "kernels/fused_gpu/dense/element.hpp"
#include "kernels/fused_gpu/hex_threads.hpp"
#include "kernels/fused_gpu/line/element.hpp"
#include "kernels/fused_gpu/specialise.hpp"
#include "kernels/fused_gpu/stage.hpp"
#include "kernels/hex/gradient_pass.hpp"
#include "kernels/hex/stage.hpp"

namespace squall::test {
namespace {

constexpr PatchLimits limits{16, 16};
constexpr PatchLimits hex_limits{8, 48};
constexpr const int* no_guard = nullptr;

// Holds a copy of a kernel's lambda. There are hundreds, and std::function would double the time
// that they take to compile.
class StoredPhase {
 public:
  template <class Thread, class Phase>
  StoredPhase(const Thread* /*type*/, const Phase& phase)
      : call_([](const void* stored, void* thread) {
          (*static_cast<const Phase*>(stored))(*static_cast<Thread*>(thread));
        }) {
    static_assert(sizeof(Phase) <= sizeof(bytes_) && std::is_trivially_copy_constructible_v<Phase>);
    std::memcpy(bytes_.data(), &phase, sizeof(Phase));
  }

  void operator()(void* thread) const { call_(bytes_.data(), thread); }

 private:
  void (*call_)(const void* stored, void* thread);
  alignas(void*) std::array<std::byte, 64> bytes_{};
};

template <class Fused>
class EmulatedBlock {
  struct Thread : Fused::Thread {
    State<typename Fused::Real> operand;
    bool is_active;
  };

 public:
  explicit EmulatedBlock(std::mt19937& random) : random_(random), threads_(Fused::threads) {
    for (int i = 0; i < Fused::threads; ++i) threads_[i].index = i;
  }

  template <class Work>
  void each(const Work& phase) {
    phases_.push_back({StoredPhase(threads_.data(), phase), is_masked_});
  }

  template <class Test, class Work>
  void for_warps(const Test& test, const Work& phases) {
    each([test](Thread& thread) { thread.is_active = test(thread); });
    is_masked_ = true;
    phases();
    is_masked_ = false;
  }

  template <class T, class Operand, class Sums>
  void add_product(const T* tiles, const Operand& operand, Sums sums) {
    each([operand](Thread& thread) { thread.operand = operand(thread); });
    sync_groups_of(dense_threads);
    each([tiles, sums](Thread& thread) {
      const Thread* first = &thread - thread.thread_in_element();
      add_tiles(
          tiles, thread.thread_in_element(), [=](int i) { return first[i].operand; }, thread.*sums);
    });
    sync_groups_of(dense_threads);
  }

  void sync() {
    sync_groups_of(Fused::threads);
    run_groups();
  }

  void sync_groups_of(int size) {
    group_size_ = std::min(group_size_, size);
    spans_.push_back(std::exchange(phases_, {}));
  }

  template <class Test>
  bool sync_any(const Test& test) {
    sync();
    return std::any_of(threads_.begin(), threads_.end(), test);
  }

  // Warps are not emulated: each team is one worker.
  template <int Items, class Test, class Work>
  void deal_to_teams(const Test& test, const Work& work) {
    std::vector<int> items = shuffled(Items);
    std::erase_if(items, std::not_fn(test));
    for (const int item : items) work(LoneTeam<typename Fused::Real>{}, item % 2, item);
  }

  void await_previous_stage() const {}
  bool is_called_off() const { return false; }  // A LazyKernel looks at the guard.

 private:
  struct Phase {
    StoredPhase run;
    bool is_masked;
  };
  using Phases = std::vector<Phase>;

  // Each thread runs as far ahead of the others as the barriers allow.
  void run_groups() {
    for (const int group : shuffled(Fused::threads / group_size_)) {
      for (const Phases& span : spans_) {
        for (const int member : shuffled(group_size_)) {
          Thread& thread = threads_[group * group_size_ + member];
          for (const Phase& phase : span) {
            if (!phase.is_masked || thread.is_active) phase.run(&thread);
          }
        }
      }
    }
    spans_.clear();
    group_size_ = Fused::threads;
  }

  std::vector<int> shuffled(int count) {
    std::vector<int> order(count);
    std::iota(order.begin(), order.end(), 0);
    std::shuffle(order.begin(), order.end(), random_);
    return order;
  }

  std::mt19937& random_;
  std::vector<Thread> threads_;
  Phases phases_;              // The phases since the last barrier of any kind wait here.
  std::vector<Phases> spans_;  // Group barriers since the last full one end each span.
  int group_size_ = Fused::threads;
  bool is_masked_ = false;
};

template <class Fused>
class EmulatedKernel final : public Kernel {
 public:
  using T = typename Fused::Real;

  explicit EmulatedKernel(const PatchKernelSpec& spec)
      : spec_(spec), operators_(spec.operators.begin(), spec.operators.end()) {}

  void launch(Queue /*queue*/, const void* untyped, Index count) override {
    auto arguments = *static_cast<const PatchArguments<T>*>(untyped);
    specialise(arguments, spec_.form.dimensions(), spec_.form.face_points, spec_.features);
    const std::size_t bytes =
        std::max<std::size_t>(sizeof(typename Fused::Shared), block_shape(spec_).shared_bytes);
    std::vector<std::byte> memory(bytes);
    auto* const shared = reinterpret_cast<typename Fused::Shared*>(memory.data());
    for (Index i = 0; i < count; ++i) {
      std::ranges::fill(memory, std::byte{0xff});
      const Fused kernel(arguments, operators_.data(), arguments.order.patch(static_cast<int>(i)),
                         *shared);
      EmulatedBlock<Fused> block(random_);
      kernel.run(block);
      block.sync();
    }
  }

 private:
  PatchKernelSpec spec_;
  std::vector<T> operators_;
  std::mt19937 random_{1};
};

using enum OperatorKind;

struct Emulation {
  ElementForm form;
  Precision precision;
  bool is_viscous;
  std::unique_ptr<Kernel> (*build)(const PatchKernelSpec& spec);
};

template <ElementForm Form, bool IsViscous = false, class T = double>
constexpr Emulation emulation() {
  using Element = std::conditional_t<Form.is_dense(), DenseElement<T, Form, limits, IsViscous>,
                                     LineElement<T, Form, limits, IsViscous>>;
  return {Form, precision_of<T>, IsViscous,
          [](const PatchKernelSpec& spec) -> std::unique_ptr<Kernel> {
            return std::make_unique<EmulatedKernel<BlockStage<Element>>>(spec);
          }};
}

template <int Order, int Q = 0>
constexpr Emulation hex_emulation(bool is_viscous) {
  constexpr int n = Order + 1;
  using Team = HexThreads<double, n, hex_limits.elements, Q>;
  constexpr HexLayout layout{n, hex_limits.elements};
  static_assert(sizeof(typename HexStage<Team>::Shared) == layout.shared_bytes(8, true, false));
  static_assert(sizeof(typename HexGradientPass<Team>::Shared) ==
                layout.gradient_pass_shared_bytes(8));
  return {{6, Order, n * n, Q * Q * Q, aligned_lines},
          Precision::double_,
          is_viscous,
          [](const PatchKernelSpec& spec) -> std::unique_ptr<Kernel> {
            if (spec.features.is_gradient_pass)
              return std::make_unique<EmulatedKernel<HexGradientPass<Team>>>(spec);
            return std::make_unique<EmulatedKernel<HexStage<Team>>>(spec);
          }};
}

constexpr ElementForm quads(int order, OperatorKind kind = aligned_lines) {
  return {4, order, order + 1, 0, kind};
}
constexpr ElementForm triangles(int order) {
  return {3, order, order + 1, 0, dense};
}

// These are the forms of both kinds of anti-aliasing at order 2, with the default rules.
constexpr ElementForm anti_aliased_quads{4, 2, 4, 16, dense};
constexpr ElementForm anti_aliased_triangles{3, 2, 4, 12, dense};

constexpr std::array emulations{emulation<quads(0)>(),
                                emulation<triangles(0)>(),
                                emulation<quads(2)>(),
                                emulation<quads(2, lines)>(),
                                emulation<triangles(2)>(),
                                emulation<quads(3)>(),
                                emulation<quads(3, lines)>(),
                                emulation<triangles(3)>(),
                                emulation<quads(4)>(),
                                emulation<triangles(4)>(),
                                emulation<quads(3), false, float>(),
                                emulation<triangles(3), false, float>(),
                                emulation<quads(3), true>(),
                                emulation<quads(3, lines), true>(),
                                emulation<triangles(3), true>(),
                                emulation<quads(4), true>(),
                                emulation<triangles(4), true>(),
                                emulation<ElementForm{4, 4, 5, 36, dense}>(),
                                emulation<ElementForm{3, 4, 5, 25, dense}>(),
                                emulation<ElementForm{4, 4, 5, 36, dense}, true>(),
                                emulation<ElementForm{3, 4, 5, 25, dense}, true>(),
                                emulation<anti_aliased_quads, true>(),
                                emulation<anti_aliased_triangles, true>(),
                                hex_emulation<2>(false),
                                hex_emulation<2>(true),
                                hex_emulation<3>(true),
                                hex_emulation<2, 4>(false),
                                hex_emulation<2, 4>(true)};

const Emulation* find_emulation(const ElementForm& form, Precision precision, bool is_viscous) {
  const auto* found = std::find_if(emulations.begin(), emulations.end(), [&](const Emulation& one) {
    return one.form == form && one.precision == precision && one.is_viscous == is_viscous;
  });
  return found == emulations.end() ? nullptr : found;
}

std::unique_ptr<Kernel> emulate(const PatchKernelSpec& spec) {
  return find_emulation(spec.form, spec.precision, spec.features.is_viscous)->build(spec);
}

}  // namespace

std::unique_ptr<Kernel> EmulatedGpu::build(const PointwiseSpec& spec) {
  return std::make_unique<LazyKernel>(queues_, CpuDevice::build(spec), spec.bytes, present_guard());
}

std::unique_ptr<Kernel> EmulatedGpu::build(const PatchKernelSpec& spec) {
  const bool is_single = spec.precision == Precision::single;
  return std::make_unique<LazyKernel>(
      queues_, emulate(spec),
      is_single ? sizeof(PatchArguments<float>) : sizeof(PatchArguments<double>),
      spec.is_guarded ? present_guard() : no_guard);
}

std::unique_ptr<Kernel> EmulatedGpu::build(const Program& field, Precision precision) {
  return std::make_unique<LazyKernel>(queues_, CpuDevice::build(field, precision),
                                      sizeof(FieldArguments), present_guard());
}

// As cudaFree does, this waits for all the work that might use the memory.
// NOLINTNEXTLINE(bugprone-exception-escape): a release inside a recording should end the tests.
void EmulatedGpu::release(void* address, Memory memory) noexcept {
  for (const Queue queue : {Queue::main, Queue::halo}) synchronize(queue);
  CpuDevice::release(address, memory);
}

void EmulatedGpu::copy(void* to, const void* from, std::size_t bytes) {
  synchronize(Queue::main);
  CpuDevice::copy(to, from, bytes);
}

void EmulatedGpu::multiply(const Product& product) {
  queues_.push(Queue::main, [this, product] { CpuDevice::multiply(product); });
}

void EmulatedGpu::invert(const Blocks& blocks, void* scratch) {
  queues_.push(Queue::main, [this, blocks, scratch] { CpuDevice::invert(blocks, scratch); });
}

std::function<void()> EmulatedGpu::record(const std::function<void()>& work) {
  return [this, graph = queues_.record(work)] {
    ++replays_;
    for (const LazyQueues::Work& launch : graph) queues_.push(Queue::main, launch);
  };
}

std::optional<PatchFormat> EmulatedGpu::patch_format(const PatchRequest& request) const {
  if (find_emulation(request.form, request.precision, request.is_viscous) == nullptr)
    return std::nullopt;
  return block_format(request.form, request.form.is_hexahedron() ? hex_limits : limits);
}

}  // namespace squall::test
