// An NVIDIA GPU as a device.
#include <omp.h>

#include <algorithm>
#include <cstring>
#include <map>
#include <utility>

#include "device/block_format.hpp"
#include "device/cuda/blas.hpp"
#include "device/cuda/compile_queue.hpp"
#include "device/cuda/module.hpp"
#include "device/cuda/sources.hpp"
#include "device/gpus.hpp"
#include "device/kernel_cache.hpp"

namespace squall {
namespace cuda {
namespace {

using Streams = std::array<Owned<cudaStream_t>, 2>;  // [Queue]

constexpr LaunchShape pointwise_shape{.threads = pointwise_threads,
                                      .items_per_block = pointwise_threads};

// This much memory is left free for kernels, graphs, cuBLAS and MPI.
constexpr std::size_t reserved_bytes = std::size_t{256} << 20;

Owned<cudaStream_t> make_stream(int priority) {
  cudaStream_t stream = nullptr;
  check(cudaStreamCreateWithPriority(&stream, cudaStreamNonBlocking, priority));
  return {stream, cudaStreamDestroy};
}

class CudaEvent final : public Event {
 public:
  explicit CudaEvent(Streams streams) : streams_(std::move(streams)) {
    cudaEvent_t event = nullptr;
    check(cudaEventCreateWithFlags(&event, cudaEventDisableTiming));
    event_ = {event, cudaEventDestroy};
  }

  void record(Queue queue) override { check(cudaEventRecord(event_.get(), stream(queue))); }
  void synchronize() override { check(cudaEventSynchronize(event_.get())); }
  void enqueue_wait(Queue queue) override {
    check(cudaStreamWaitEvent(stream(queue), event_.get(), 0));
  }

 private:
  cudaStream_t stream(Queue queue) const { return streams_[static_cast<int>(queue)].get(); }

  Streams streams_;
  Owned<cudaEvent_t> event_;
};

class CudaDevice final : public Device {
 public:
  explicit CudaDevice(int index) : index_(index) {
    check(cudaSetDevice(index));
    check(cudaGetDeviceProperties(&properties_, index));
    int low_priority = 0;
    int high_priority = 0;
    check(cudaDeviceGetStreamPriorityRange(&low_priority, &high_priority));
    streams_ = {make_stream(low_priority), make_stream(high_priority)};
    std::size_t free = 0;
    std::size_t total = 0;
    check(cudaMemGetInfo(&free, &total));
    set_capacity(free - std::min(free, reserved_bytes));
    check(cudaDeviceGetLimit(&stack_bytes_, cudaLimitStackSize));
    int driver_version = 0;
    check(cudaDriverGetVersion(&driver_version));
    // A dependent launch can be recorded in a graph from CUDA 12.3 on.
    launches_early_ = properties_.major >= 9 && std::min(driver_version, CUDART_VERSION) >= 12030;
    compilers_.emplace(10 * properties_.major + properties_.minor, kernel_cache_directory(),
                       omp_get_num_procs());
  }

  void release(void* address, Memory memory) noexcept override {
    memory == Memory::pinned ? cudaFreeHost(address) : cudaFree(address);
  }

  std::shared_ptr<void> map(void* pages, std::size_t bytes) override {
    check(cudaHostRegister(pages, bytes, cudaHostRegisterMapped));
    void* address = nullptr;
    check(cudaHostGetDevicePointer(&address, pages, 0));
    return {address, [pages, queue = streams_[static_cast<int>(Queue::main)]](void* /*address*/) {
              cudaStreamSynchronize(queue.get());
              cudaHostUnregister(pages);
            }};
  }

  void copy(void* to, const void* from, std::size_t bytes) override {
    check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream(Queue::main)));
    synchronize(Queue::main);
  }

  std::unique_ptr<Kernel> build(const PointwiseSpec& spec) override {
    return request(pointwise_source(spec.type), pointwise_shape);
  }

  std::unique_ptr<Kernel> build(const Program& field, Precision precision) override {
    return request(field_source(field, precision), pointwise_shape);
  }

  std::unique_ptr<Kernel> build(const PatchKernelSpec& spec) override {
    const BlockShape block = block_shape(spec);
    std::unique_ptr<Kernel> kernel =
        request(source_of(spec), {block.threads, 1, block.shared_bytes});
    for (const PatchKernelSpec& other : related_kernels(spec, max_shared_bytes()))
      compilers_->stock(source_of(other));
    return kernel;
  }

  void stock(const std::type_info& type) override { compilers_->stock(pointwise_source(type)); }

  void load_kernels() override {
    if (unloaded_.empty()) return;
    compilers_->await();
    for (const auto& [module, image] : std::exchange(unloaded_, {})) {
      module->load(image.get());
      count_stack(module->stack_bytes());
    }
  }

  std::optional<PatchFormat> patch_format(const PatchRequest& request) const override {
    const std::optional<PatchLimits> limits = block_limits(request, max_shared_bytes());
    if (!limits) return std::nullopt;
    return block_format(request.form, *limits);
  }

  void multiply(const Product& product) override { blas().multiply(product); }
  void invert(const Blocks& blocks, void* scratch) override { blas().invert(blocks, scratch); }

  std::function<void()> record(const std::function<void()>& work) override {
    load_kernels();
    check(cudaStreamBeginCapture(stream(Queue::main), cudaStreamCaptureModeRelaxed));
    work();
    cudaGraph_t graph = nullptr;
    check(cudaStreamEndCapture(stream(Queue::main), &graph));
    const Owned<cudaGraph_t> owner(graph, cudaGraphDestroy);
    cudaGraphExec_t executable = nullptr;
    check(cudaGraphInstantiateWithFlags(&executable, graph, 0));
    return [replay = Owned<cudaGraphExec_t>(executable, cudaGraphExecDestroy), this] {
      check(cudaGraphLaunch(replay.get(), stream(Queue::main)));
    };
  }

  std::unique_ptr<Event> make_event() override { return std::make_unique<CudaEvent>(streams_); }
  void synchronize(Queue queue) override { check(cudaStreamSynchronize(stream(queue))); }
  int warp_size() const override { return properties_.warpSize; }
  bool is_asynchronous() const override { return true; }

  void attach_thread() const override { check(cudaSetDevice(index_)); }

 private:
  // Loading a module may wait for a kernel that is polling, so every module that has been asked for
  // is loaded before any launch.
  class ModuleKernel final : public Kernel {
   public:
    ModuleKernel(CudaDevice& device, std::shared_ptr<const Module> module)
        : device_(device), module_(std::move(module)) {}

    void launch(Queue queue, const void* arguments, Index count) override {
      device_.load_kernels();
      module_->launch(device_.stream(queue), arguments, count, device_.present_guard());
    }

   private:
    CudaDevice& device_;
    std::shared_ptr<const Module> module_;
  };

  Blas& blas() { return blas_ ? *blas_ : blas_.emplace(*this, stream(Queue::main)); }

  void* obtain(std::size_t bytes, Memory memory) override {
    void* address = nullptr;
    if (memory == Memory::pinned) {
      if (cudaMallocHost(&address, bytes) != cudaSuccess) throw std::bad_alloc();
      return std::memset(address, 0, bytes);
    }
    const cudaError_t status = cudaMalloc(&address, bytes);
    if (status == cudaErrorMemoryAllocation) return nullptr;
    check(status);
    check(cudaMemsetAsync(address, 0, bytes, stream(Queue::main)));
    synchronize(Queue::main);
    return address;
  }

  cudaStream_t stream(Queue queue) const { return streams_[static_cast<int>(queue)].get(); }

  int max_shared_bytes() const { return static_cast<int>(properties_.sharedMemPerBlockOptin); }

  std::string source_of(const PatchKernelSpec& spec) const {
    return patch_source(spec, resident_blocks(block_shape(spec), block_registers(spec)));
  }

  int resident_blocks(BlockShape block, int registers) const {
    const int threads = (block.threads + 31) / 32 * 32;
    // Each quarter of a multiprocessor has its own registers, which it hands out in eights.
    const int warps_to_a_quarter =
        properties_.regsPerMultiprocessor / 4 / 32 / ((registers + 7) / 8 * 8);
    const std::size_t shared = block.shared_bytes + properties_.reservedSharedMemPerBlock;
    return std::max(1, std::min({static_cast<int>(properties_.sharedMemPerMultiprocessor / shared),
                                 4 * warps_to_a_quarter * 32 / threads,
                                 properties_.maxThreadsPerMultiProcessor / threads,
                                 properties_.maxBlocksPerMultiProcessor}));
  }

  std::unique_ptr<Kernel> request(const std::string& source, LaunchShape shape) {
    std::shared_ptr<Module>& module = modules_[source];
    if (!module) {
      shape.starts_early = launches_early_;
      module = std::make_shared<Module>(shape);
      unloaded_.emplace_back(module, compilers_->request(source));
    }
    return std::make_unique<ModuleKernel>(*this, module);
  }

  // At a kernel's first launch, the driver gives its stack to every thread that the GPU can hold.
  void count_stack(std::size_t bytes) {
    if (bytes <= stack_bytes_) return;
    count_request((bytes - std::exchange(stack_bytes_, bytes)) * properties_.multiProcessorCount *
                  properties_.maxThreadsPerMultiProcessor);
  }

  int index_;
  cudaDeviceProp properties_{};
  bool launches_early_ = false;
  std::size_t stack_bytes_ = 0;  // Each thread has a stack of this size.
  std::optional<CompileQueue> compilers_;
  std::map<std::string, std::shared_ptr<Module>> modules_;  // The key is the source.
  std::vector<std::pair<std::shared_ptr<Module>, CompileQueue::Image>> unloaded_;
  Streams streams_;
  std::optional<Blas> blas_;  // This uses a stream, so it must be destroyed first.
};

}  // namespace
}  // namespace cuda

std::unique_ptr<Device> open_gpu(int index) {
  return std::make_unique<cuda::CudaDevice>(index);
}

}  // namespace squall
