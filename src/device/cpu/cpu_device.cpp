#include "device/cpu/cpu_device.hpp"

#include <sys/mman.h>

#include <Eigen/LU>
#include <cstdlib>
#include <cstring>
#include <new>

#include "base/parallel_for.hpp"
#include "device/cpu/simd_kernel.hpp"
#include "os/memory_limit.hpp"

namespace squall {
namespace {

constexpr std::size_t cache_line = 64;
constexpr std::size_t huge_page = std::size_t{2} << 20;

class PointwiseKernel final : public Kernel {
 public:
  PointwiseKernel(ThreadGovernor& governor, const PointwiseSpec& spec)
      : governor_(governor), run_(spec.run_on_host) {}

  void launch(Queue /*queue*/, const void* arguments, Index count) override {
    parallel_for(
        count, 1024, [&](Index first, Index last) { run_(arguments, first, last); },
        governor_.threads());
  }

 private:
  ThreadGovernor& governor_;
  decltype(PointwiseSpec::run_on_host) run_;
};

template <class T>
class FieldKernel final : public Kernel {
 public:
  FieldKernel(ThreadGovernor& governor, Program program)
      : governor_(governor), program_(std::move(program)) {}

  void launch(Queue /*queue*/, const void* arguments, Index count) override {
    const auto& field = *static_cast<const FieldArguments*>(arguments);
    const auto outputs = static_cast<int>(program_.outputs().size());
    const auto evaluate = [&](Index first, Index last) {
      program_.evaluate(
          last - first,
          [&](int input, Index i, std::span<double> values) {
            for (double& value : values) value = field.input<T>(input, first + i++);
          },
          [&](int output, Index i, std::span<const double> values) {
            for (const double value : values) field.set<T>(output, outputs, first + i++, value);
          },
          field.constants);
    };
    parallel_for(count, 1024, evaluate, governor_.threads());
  }

 private:
  ThreadGovernor& governor_;
  Program program_;
};

// A CPU has always done its work, so there is nothing to wait for.
class PassedEvent final : public Event {
 public:
  void record(Queue /*queue*/) override {}
  void synchronize() override {}
  void enqueue_wait(Queue /*queue*/) override {}
};

template <class T>
void multiply_as(const Product& product, int threads) {
  using Rows = Eigen::Matrix<T, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
  const Eigen::Map<const Rows> a(static_cast<const T*>(product.a), product.rows, product.inner);
  const Eigen::Map<const Rows> b(static_cast<const T*>(product.b), product.inner, product.columns);
  Eigen::Map<Rows> c(static_cast<T*>(product.c), product.rows, product.columns);
  const auto multiply = [&](Index first, Index last) {
    auto piece = c.middleCols(first, last - first);
    if (!product.accumulate) piece.setZero();
    piece.noalias() += a * b.middleCols(first, last - first);
  };
  parallel_for(product.columns, 256, multiply, threads);
}

}  // namespace

CpuDevice::CpuDevice(int ranks_on_node) {
  set_capacity(memory_limit() / ranks_on_node);
}

void* CpuDevice::obtain(std::size_t bytes, Memory /*memory*/) {
  const std::size_t unit = bytes >= huge_page ? huge_page : cache_line;
  const std::size_t rounded = (bytes + unit - 1) / unit * unit;
  auto* address = static_cast<std::byte*>(std::aligned_alloc(unit, rounded));
  if (address == nullptr) throw std::bad_alloc();
  if (unit == huge_page) madvise(address, rounded, MADV_HUGEPAGE);
  // A page goes to the NUMA node of the thread that first touches it.
  parallel_for(static_cast<Index>(bytes), 1 << 16,
               [&](Index first, Index last) { std::memset(address + first, 0, last - first); });
  return address;
}

void CpuDevice::release(void* address, Memory /*memory*/) noexcept {
  std::free(address);
}

std::shared_ptr<void> CpuDevice::map(void* pages, std::size_t /*bytes*/) {
  return {pages, [this](void* /*pages*/) { synchronize(Queue::main); }};
}

void CpuDevice::copy(void* to, const void* from, std::size_t bytes) {
  std::memcpy(to, from, bytes);
}

std::unique_ptr<Kernel> CpuDevice::build(const PointwiseSpec& spec) {
  return std::make_unique<PointwiseKernel>(governor_, spec);
}

std::unique_ptr<Kernel> CpuDevice::build(const PatchKernelSpec& spec) {
  return make_simd_kernel(*this, governor_, instructions_, spec);
}

std::unique_ptr<Kernel> CpuDevice::build(const Program& field, Precision precision) {
  if (precision == Precision::single) return std::make_unique<FieldKernel<float>>(governor_, field);
  return std::make_unique<FieldKernel<double>>(governor_, field);
}

std::optional<PatchFormat> CpuDevice::patch_format(const PatchRequest& request) const {
  if (request.form.order > max_simd_order) return std::nullopt;
  return simd_format(instructions_, request);
}

std::unique_ptr<Event> CpuDevice::make_event() {
  return std::make_unique<PassedEvent>();
}

void CpuDevice::multiply(const Product& product) {
  const int threads = governor_.threads();
  product.precision == Precision::single ? multiply_as<float>(product, threads)
                                         : multiply_as<double>(product, threads);
}

void CpuDevice::invert(const Blocks& blocks, void* /*scratch*/) {
  const auto invert_some = [&](Index first, Index last) {
    Eigen::PartialPivLU<Eigen::MatrixXf> factors(blocks.size);
    for (Index i = first; i < last; ++i) {
      Eigen::Map<Eigen::MatrixXf> block(blocks.block(i), blocks.size, blocks.size);
      block = factors.compute(block).inverse();
    }
  };
  parallel_for(blocks.count, 16, invert_some, governor_.threads());
}

}  // namespace squall
