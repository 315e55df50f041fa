#include "support/emulator.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <random>
#include <utility>

#include "device/block_format.hpp"
#include "kernels/fused_gpu/quad_element.hpp"
#include "kernels/fused_gpu/specialise.hpp"
#include "kernels/fused_gpu/stage.hpp"
#include "kernels/fused_gpu/tri_element.hpp"

namespace squall::test {
namespace {

constexpr PatchLimits limits{8, 12};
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
 public:
  explicit EmulatedBlock(std::mt19937& random) : random_(random), threads_(Fused::threads) {
    for (int i = 0; i < Fused::threads; ++i) threads_[i].index = i;
  }

  template <class Phase>
  void each(const Phase& phase) {
    phases_.push_back(StoredPhase(threads_.data(), phase));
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
  template <class Work>
  void each_team(const Work& work) {
    for (const int team : shuffled(2)) work(LoneTeam<typename Fused::Real>{}, team, 2);
  }

  void await_previous_stage() const {}
  bool is_called_off() const { return false; }  // A LazyKernel looks at the guard.

 private:
  using Phases = std::vector<StoredPhase>;

  // Each thread runs as far ahead of the others as the barriers allow.
  void run_groups() {
    for (const int group : shuffled(Fused::threads / group_size_)) {
      for (const Phases& span : spans_) {
        for (const int member : shuffled(group_size_)) {
          for (const auto& phase : span) phase(&threads_[group * group_size_ + member]);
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
  std::vector<typename Fused::Thread> threads_;
  Phases phases_;              // The phases since the last barrier of any kind wait here.
  std::vector<Phases> spans_;  // Group barriers since the last full one end each span.
  int group_size_ = Fused::threads;
};

template <class Fused>
class EmulatedKernel final : public Kernel {
 public:
  using T = typename Fused::Real;

  explicit EmulatedKernel(const PatchKernelSpec& spec)
      : spec_(spec), operators_(spec.operators.begin(), spec.operators.end()) {}

  void launch(Queue /*queue*/, const void* untyped, Index count) override {
    auto arguments = *static_cast<const PatchArguments<T>*>(untyped);
    specialise(arguments, spec_.order + 1, spec_.features);
    const auto shared = std::make_unique<typename Fused::Shared>();
    for (Index i = 0; i < count; ++i) {
      std::memset(shared.get(), 0xff, sizeof(*shared));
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

template <class T, int N, bool Viscous = false>
std::unique_ptr<Kernel> emulate(const PatchKernelSpec& spec) {
  if (spec.shape == Shape::tri)
    return std::make_unique<EmulatedKernel<BlockStage<TriElement<T, N, limits, Viscous>>>>(spec);
  if (spec.aligned)
    return std::make_unique<EmulatedKernel<BlockStage<QuadElement<T, N, limits, Viscous, true>>>>(
        spec);
  return std::make_unique<EmulatedKernel<BlockStage<QuadElement<T, N, limits, Viscous, false>>>>(
      spec);
}

std::unique_ptr<Kernel> emulate_any(const PatchKernelSpec& spec) {
  if (spec.limits.perimeter != limits.perimeter) throw std::logic_error("the mesh is too regular");
  if (spec.features.is_viscous)
    return spec.order == 4 ? emulate<double, 5, true>(spec) : emulate<double, 4, true>(spec);
  if (spec.precision == Precision::single) return emulate<float, 4>(spec);
  if (spec.order == 0) return emulate<double, 1>(spec);
  if (spec.order == 4) return emulate<double, 5>(spec);
  return spec.order == 2 ? emulate<double, 3>(spec) : emulate<double, 4>(spec);
}

}  // namespace

std::unique_ptr<Kernel> EmulatedGpu::build(const PointwiseSpec& spec) {
  return std::make_unique<LazyKernel>(queues_, CpuDevice::build(spec), spec.bytes, present_guard());
}

std::unique_ptr<Kernel> EmulatedGpu::build(const PatchKernelSpec& spec) {
  const bool is_single = spec.precision == Precision::single;
  return std::make_unique<LazyKernel>(
      queues_, emulate_any(spec),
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

std::function<void()> EmulatedGpu::record(const std::function<void()>& work) {
  return [this, graph = queues_.record(work)] {
    ++replays_;
    for (const LazyQueues::Work& launch : graph) queues_.push(Queue::main, launch);
  };
}

std::optional<PatchFormat> EmulatedGpu::patch_format(const PatchRequest& request) const {
  const auto& [shape, order, precision, elements, is_viscous] = request;
  const bool built = precision == Precision::single
                         ? order == 3 && !is_viscous
                         : order <= 4 && (is_viscous ? order >= 3 : order != 1);
  if (!built) return std::nullopt;
  return block_format(shape, order, limits);
}

}  // namespace squall::test
