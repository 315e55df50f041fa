// What the solver asks of a CPU or a GPU: memory, kernels and matrix products.
#pragma once

#include <algorithm>
#include <functional>
#include <list>
#include <memory>
#include <optional>
#include <typeinfo>

#include "config/program.hpp"
#include "device/patch_kernel.hpp"
#include "kernels/dimensions.hpp"
#include "kernels/field.hpp"

namespace squall {

enum class Memory {
  device,
  pinned,  // Pinned memory is on the host, but kernels can access it too.
};

// Work runs in the order of its queue. The halo queue goes first when both have some.
enum class Queue { main, halo };

class Kernel {
 public:
  virtual ~Kernel() = default;

  // `arguments` is the structure that the kernel was built for. `count` counts points or patches.
  virtual void launch(Queue queue, const void* arguments, Index count) = 0;
};

// An event marks a point in a queue, for which the host or the other queue can wait.
class Event {
 public:
  virtual ~Event() = default;

  // Moves the mark to the end of the work that the queue has been given so far.
  virtual void record(Queue queue) = 0;

  virtual void synchronize() = 0;

  // Makes the queue's later work wait for the mark, where it is now.
  virtual void enqueue_wait(Queue queue) = 0;
};

// Describes a structure from kernels/ whose call operator takes a point's index.
struct PointwiseSpec {
  const std::type_info& type;
  std::size_t bytes;
  void (*run_on_host)(const void* arguments, Index first, Index last);
};

// A product is c = a b, or c += a b. Matrices are stored row by row.
struct Product {
  Precision precision;
  int rows;
  int inner;
  Index columns;
  const void* a;
  const void* b;
  void* c;
  bool accumulate;
};

// Square matrices lie one after another, each column by column.
struct Blocks {
  int size;
  Index count;
  float* entries;

  float* block(Index i) const { return entries + i * size * size; }

  // To invert a block, a GPU needs scratch for two addresses, its factors, its pivots and a status.
  Index inverted_at_once() const { return std::min<Index>(count, (1 << 24) / (size * size)); }
  Index scratch_bytes() const { return inverted_at_once() * (16 + 4 * (size * size + size + 1)); }
};

class Device {
 public:
  virtual ~Device() = default;

  // Returns memory filled with zeros. Once the device's own memory has run out, requests for it
  // give null but are still counted, so that set-up can go on and find out how much the case needs.
  void* allocate(std::size_t bytes, Memory memory) {
    if (memory == Memory::pinned) return obtain(bytes, memory);
    count_request(bytes);
    void* address = fits() ? obtain(bytes, memory) : nullptr;
    if (address == nullptr) capacity_ = std::min(capacity_, requested_ - 1);
    return address;
  }
  virtual void release(void* address, Memory memory) noexcept = 0;

  // Lets kernels use whole pages of the host's memory, at the address that it returns. Releasing
  // that address waits for the device.
  virtual std::shared_ptr<void> map(void* pages, std::size_t bytes) = 0;

  // Counts memory that a library will take by itself.
  void count_request(std::size_t bytes) { requested_ += bytes; }

  std::size_t requested_bytes() const { return requested_; }
  std::size_t capacity() const { return capacity_; }
  bool fits() const { return requested_ <= capacity_; }
  void set_capacity(std::size_t bytes) { capacity_ = bytes; }

  // The copy is complete on return. Either address may be in host memory.
  virtual void copy(void* to, const void* from, std::size_t bytes) = 0;

  virtual std::unique_ptr<Kernel> build(const PointwiseSpec& spec) = 0;
  virtual std::unique_ptr<Kernel> build(const PatchKernelSpec& spec) = 0;

  // The kernel takes FieldArguments, whose states and values have this precision.
  virtual std::unique_ptr<Kernel> build(const Program& field, Precision precision) = 0;

  // Names the type of a pointwise kernel that later runs may need, which a GPU may add to its
  // cache.
  virtual void stock(const std::type_info& /*type*/) {}

  // A GPU compiles its kernels in the background. This waits for them, and counts their memory. A
  // launch does so too.
  virtual void load_kernels() {}

  // Returns the layout that the fused kernel needs, or nothing if the device has no such kernel.
  virtual std::optional<PatchFormat> patch_format(const PatchRequest& request) const = 0;

  // Puts the product on the main queue.
  virtual void multiply(const Product& product) = 0;

  // Uses the main queue as well. A singular block is replaced by garbage.
  virtual void invert(const Blocks& blocks, void* scratch) = 0;

  // Returns a cheap way to repeat what `work` puts on the main queue.
  virtual std::function<void()> record(const std::function<void()>& work) = 0;

  // The kernels that `work` launches do nothing unless `*flag` is set when their turn comes. Only
  // an asynchronous device has guards, and they do not hold for products. A null flag is always
  // set.
  void guard(const int* flag, const std::function<void()>& work) {
    guard_ = flag;
    work();
    guard_ = nullptr;
  }

  // Returns the number of consecutive threads of a pointwise kernel that can join their values.
  virtual int warp_size() const { return 1; }

  virtual std::unique_ptr<Event> make_event() = 0;
  virtual void synchronize(Queue queue) = 0;

  // Says whether calls return before their work is done.
  virtual bool is_asynchronous() const = 0;

  // Says whether tables should be laid out for a GPU.
  virtual bool is_gpu() const { return is_asynchronous(); }

  // A CPU calls the progress callbacks between the patches of a fused kernel, on the thread that
  // launched it.
  using ProgressCallbacks = std::list<std::function<void()>>;
  ProgressCallbacks& progress_callbacks() { return progress_callbacks_; }

  // Lets another host thread make calls, MPI's among them, that touch the device.
  virtual void attach_thread() const = 0;

 protected:
  const int* const& present_guard() const { return guard_; }

 private:
  virtual void* obtain(std::size_t bytes, Memory memory) = 0;

  std::size_t requested_ = 0;
  std::size_t capacity_ = 0;
  const int* guard_ = nullptr;
  ProgressCallbacks progress_callbacks_;
};

// Holds a pointwise kernel that is ready to run on the main queue.
template <class Arguments>
class Pointwise {
 public:
  explicit Pointwise(Device& device) : Pointwise(device, run<Arguments>) {}

  // A CPU may be given a faster way to take a range of the points.
  Pointwise(Device& device, decltype(PointwiseSpec::run_on_host) run_on_host)
      : kernel_(device.build(PointwiseSpec{typeid(Arguments), sizeof(Arguments), run_on_host})) {}

  // This is for a kernel that depends on the dimension; see InDimensions.
  Pointwise(Device& device, int dimensions)
      : kernel_(device.build(dimensions == 3 ? spec_in<3>() : spec_in<2>())) {}

  void operator()(const Arguments& arguments, Index count) const {
    kernel_->launch(Queue::main, &arguments, count);
  }

 private:
  template <int Dim>
  static PointwiseSpec spec_in() {
    return {typeid(InDimensions<Arguments, Dim>), sizeof(Arguments),
            run<InDimensions<Arguments, Dim>>};
  }

  template <class Callable>
  static void run(const void* arguments, Index first, Index last) {
    const Callable kernel{*static_cast<const Arguments*>(arguments)};
    for (Index i = first; i < last; ++i) kernel(i);
  }

  std::unique_ptr<Kernel> kernel_;
};

}  // namespace squall
