#include "paths/fused_path.hpp"

#include "element/operator_table.hpp"
#include "kernels/patch/arguments.hpp"
#include "paths/hex_tables.hpp"
#include "paths/patch_tables.hpp"

namespace squall {
namespace {

template <class T>
class DevicePatchTables {
 public:
  DevicePatchTables(Device& device, const HostPatchTables<T>& host,
                    const std::vector<double>& operators)
      : sizes_(device, host.sizes),
        faces_(device, host.faces),
        perimeter_(device, host.perimeter),
        normals_(device, host.normals),
        straight_maps_(device, host.straight_maps),
        curved_patches_(device, host.curved_patches),
        is_curved_(device, host.is_curved),
        curved_normals_(device, host.curved_normals),
        curved_metrics_(device, host.curved_metrics),
        pass_extents_(device, host.pass_extents),
        operators_(device, std::vector<T>(operators.begin(), operators.end())) {}

  PatchTables<T> view() const {
    return {sizes_.data(),        faces_.data(),          perimeter_.data(),
            normals_.data(),      straight_maps_.data(),  curved_patches_.data(),
            is_curved_.data(),    curved_normals_.data(), curved_metrics_.data(),
            pass_extents_.data(), operators_.data()};
  }

 private:
  Buffer<int> sizes_;
  Buffer<PatchFace> faces_;
  Buffer<PerimeterFace> perimeter_;
  Buffer<Vec2<T>> normals_;
  Buffer<T> straight_maps_;
  Buffer<int> curved_patches_;
  Buffer<int> is_curved_;
  Buffer<Vec2<T>> curved_normals_;
  Buffer<T> curved_metrics_;
  Buffer<PassExtent> pass_extents_;
  Buffer<T> operators_;
};

template <class T>
class FusedPath final : public KernelPath<T> {
 public:
  FusedPath(const PathInputs& inputs, const PerShape<PatchFormat>& formats)
      : device_(inputs.device),
        discretisation_(inputs.discretisation),
        layout_(inputs.patches),
        formats_(formats),
        has_halo_queue_(layout_.halo_slots > 0 && !inputs.features.has_direct_halo) {
    Index values = 0;
    for (const Shape shape : discretisation_.shapes()) {
      if (layout_.blocks[shape].patch_count() == 0) continue;
      blocks_.push_back(build_block(inputs, shape));
      values += Index{discretisation_.part().blocks[shape].size()} *
                discretisation_.element_values(shape);
    }
    is_long_ = values * sizeof(T) > long_stage_bytes;
  }

  ShapeStorage storage(Shape shape) const override {
    const BlockLayout& block = layout_.blocks[shape];
    const PatchFormat::Offset& offset = formats_[shape].state;
    const Index patch_values = Index{block.capacity} * discretisation_.element_values(shape);
    ShapeStorage storage{block.storage_indices, std::ssize(block.elements), {}, {},
                         offset(0, 1, 0),       discretisation_.variables()};
    for (const int storage_index : block.storage_indices) {
      storage.element_offsets.push_back(storage_index / block.capacity * patch_values +
                                        offset(storage_index % block.capacity, 0, 0));
    }
    for (int point = 0; point < discretisation_.reference(shape).point_count(); ++point) {
      storage.point_offsets.push_back(offset(0, 0, point));
    }
    return storage;
  }

  bool has_independent_parts() const override { return has_halo_queue_; }

  // Without a queue of their own, the halo patches lead the launch, so that their slots travel
  // while the rest are at work. With one, they and the interior patches each wait for the other
  // kind's last stage, but not for this one.
  void run_local_part(const PassArguments<T>& pass) override {
    if (has_halo_queue_) order_queues(Queue::main, Queue::halo);
    backwards_ = !backwards_;
    bool has_launched = false;
    for (std::size_t i = 0; i < blocks_.size(); ++i) {
      // A long stage starts with the shape that is still in the cache, and a short one with the
      // triangles, which ends it a tenth sooner.
      const Block& block = blocks_[backwards_ || !is_long_ ? blocks_.size() - 1 - i : i];
      const BlockLayout& patches = layout_.blocks[block.shape];
      const int first = has_halo_queue_ ? patches.halo_patches : 0;
      const int count = patches.patch_count() - first;
      launch(block, pass, Queue::main,
             {first, count, backwards_ ? patches.halo_patches - first : count}, has_launched);
    }
  }

  Queue run_halo_part(const PassArguments<T>& pass) override {
    if (!has_halo_queue_) return Queue::main;
    bool has_launched = false;
    for (const Block& block : blocks_) {
      const int count = layout_.blocks[block.shape].halo_patches;
      launch(block, pass, Queue::halo, {0, count, backwards_ ? 0 : count}, has_launched);
    }
    // A wait between queues costs the GPU some 5 microseconds, and a wait on the host delays the
    // messages as much. A long stage hides the second; a short one is bound by its messages.
    is_long_ ? device_.synchronize(Queue::halo) : order_queues(Queue::halo, Queue::main);
    return Queue::halo;
  }

 private:
  // An H100 takes 30 microseconds over a stage whose solution has this many bytes.
  static constexpr std::size_t long_stage_bytes = 24'000'000;

  struct Block {
    Shape shape;
    std::optional<DevicePatchTables<T>> tables;
    std::optional<DeviceHexTables<T>> hex_tables;
    std::unique_ptr<Kernel> kernel;
    std::unique_ptr<Kernel> gradient_kernel;
  };

  Block build_block(const PathInputs& inputs, Shape shape) const {
    const ReferenceElement& reference = discretisation_.reference(shape);
    PatchKernelSpec spec{.form = form_of(reference, device_.is_gpu()),
                         .precision = precision_of<T>,
                         .limits = formats_[shape].limits,
                         .operators = operator_table(reference, device_.is_gpu()),
                         .features = inputs.features,
                         .is_guarded = inputs.is_guarded};
    Block block{shape, {}, {}, device_.build(spec), nullptr};
    spec.features.is_gradient_pass = true;
    if (spec.features.is_viscous) block.gradient_kernel = device_.build(spec);
    if (shape == Shape::hex) {
      block.hex_tables.emplace(inputs, formats_[shape]);
    } else {
      block.tables.emplace(device_,
                           HostPatchTables<T>(discretisation_, layout_.blocks[shape], shape,
                                              formats_[shape], inputs.features, inputs.boundaries),
                           spec.operators);
    }
    return block;
  }

  // Makes the later work of `second` wait for what `first` has been given so far.
  void order_queues(Queue first, Queue second) const {
    event_->record(first);
    event_->enqueue_wait(second);
  }

  // `has_launched` says whether another shape has begun this part of the pass.
  void launch(const Block& block, const PassArguments<T>& pass, Queue queue, PatchOrder order,
              bool& has_launched) const {
    if (order.count == 0) return;
    const PatchArguments<T> arguments{pass.stages[block.shape],
                                      block.tables ? block.tables->view() : PatchTables<T>{},
                                      order,
                                      pass.rates[block.shape],
                                      std::exchange(has_launched, true),
                                      block.hex_tables ? block.hex_tables->view() : HexTables<T>{}};
    (arguments.stage.viscous.is_gradient_pass() ? block.gradient_kernel : block.kernel)
        ->launch(queue, &arguments, order.count);
  }

  Device& device_;
  const Discretisation& discretisation_;
  const PatchLayout& layout_;
  PerShape<PatchFormat> formats_;
  bool has_halo_queue_;
  std::vector<Block> blocks_;
  std::unique_ptr<Event> event_ = device_.make_event();
  bool is_long_ = false;
  bool backwards_ = false;
};

}  // namespace

template <class T>
std::unique_ptr<KernelPath<T>> make_fused_path(const PathInputs& inputs,
                                               const PerShape<PatchFormat>& formats) {
  return std::make_unique<FusedPath<T>>(inputs, formats);
}

template std::unique_ptr<KernelPath<float>> make_fused_path(const PathInputs&,
                                                            const PerShape<PatchFormat>&);
template std::unique_ptr<KernelPath<double>> make_fused_path(const PathInputs&,
                                                             const PerShape<PatchFormat>&);

}  // namespace squall
