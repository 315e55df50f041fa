#include "paths/fused_path.hpp"

#include "element/operator_table.hpp"
#include "kernels/patch/arguments.hpp"
#include "paths/patch_tables.hpp"

namespace squall {
namespace {

template <class T>
class DevicePatchTables {
 public:
  DevicePatchTables(Device& device, const HostPatchTables<T>& host)
      : sizes_(device, host.sizes),
        faces_(device, host.faces),
        perimeter_(device, host.perimeter),
        normals_(device, host.normals),
        straight_maps_(device, host.straight_maps),
        curved_patches_(device, host.curved_patches),
        is_curved_(device, host.is_curved),
        curved_normals_(device, host.curved_normals),
        curved_metrics_(device, host.curved_metrics),
        pass_extents_(device, host.pass_extents) {}

  PatchTables<T> view() const {
    return {sizes_.data(),       faces_.data(),          perimeter_.data(),
            normals_.data(),     straight_maps_.data(),  curved_patches_.data(),
            is_curved_.data(),   curved_normals_.data(), curved_metrics_.data(),
            pass_extents_.data()};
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
};

template <class T>
class FusedPath final : public KernelPath<T> {
 public:
  using Arguments = typename KernelPath<T>::Arguments;

  FusedPath(Device& device, const Discretisation& discretisation, const PatchLayout& layout,
            const PerShape<PatchFormat>& formats, const StageFeatures& features,
            const std::vector<FaceKind>& boundaries)
      : device_(device), discretisation_(discretisation), layout_(layout), formats_(formats) {
    Index values = 0;
    for (const Shape shape : discretisation.shapes()) {
      if (layout.blocks[shape].patch_count() == 0) continue;
      formats_[shape].limits.perimeter = layout.blocks[shape].perimeter;
      DevicePatchTables<T> tables(device, {discretisation, layout.blocks[shape], shape,
                                           formats_[shape], features, boundaries});
      const ReferenceElement& reference = discretisation.reference(shape);
      PatchKernelSpec spec{.shape = shape,
                           .order = reference.order,
                           .precision = precision_of<T>,
                           .limits = formats_[shape].limits,
                           .operators = operator_table(reference),
                           .aligned = flux_points_aligned(reference),
                           .has_curved_patches = tables.view().curved_patches != nullptr,
                           .features = features};
      blocks_.push_back({shape, std::move(tables), device.build(spec), nullptr});
      spec.is_gradient_pass = true;
      if (features.viscous) blocks_.back().gradient_kernel = device.build(spec);
      values +=
          Index{discretisation.part().blocks[shape].size()} * discretisation.element_values(shape);
    }
    is_long_ = values * sizeof(T) > long_stage_bytes;
  }

  ShapeStorage register_format(Shape shape) const override {
    const BlockLayout& block = layout_.blocks[shape];
    const PatchFormat::Offset& offset = formats_[shape].state;
    const Index patch_values = Index{block.capacity} * discretisation_.element_values(shape);
    ShapeStorage format{block.storage_indices, std::ssize(block.elements),         {}, {},
                        offset(0, 1, 0),       formats_[shape].workers_per_element};
    for (const int storage_index : block.storage_indices) {
      format.element_offsets.push_back(storage_index / block.capacity * patch_values +
                                       offset(storage_index % block.capacity, 0, 0));
    }
    for (int point = 0; point < discretisation_.reference(shape).point_count(); ++point) {
      format.point_offsets.push_back(offset(0, 0, point));
    }
    return format;
  }

  bool has_independent_parts() const override { return true; }

  // Halo patches and interior ones each wait for the other kind's last stage, but not for this one.
  void run_local_part(const Arguments& stage) override {
    if (layout_.halo_slots > 0) device_.wait_event(Queue::halo, Queue::main);
    backwards_ = !backwards_;
    for (std::size_t i = 0; i < blocks_.size(); ++i) {
      const Block& block = blocks_[backwards_ ? blocks_.size() - 1 - i : i];
      const BlockLayout& patches = layout_.blocks[block.shape];
      launch(block, stage, Queue::main, patches.halo_patches, patches.patch_count());
    }
  }

  Queue run_halo_part(const Arguments& stage) override {
    for (const Block& block : blocks_) {
      launch(block, stage, Queue::halo, 0, layout_.blocks[block.shape].halo_patches);
    }
    // A wait between queues costs the GPU some 5 microseconds, and a wait on the host delays the
    // messages as much. A long stage hides the second; a short one is bound by its messages.
    if (layout_.halo_slots > 0) {
      is_long_ ? device_.wait(Queue::halo) : device_.wait_event(Queue::main, Queue::halo);
    }
    return Queue::halo;
  }

 private:
  // Of solution; an H100 takes 30 microseconds over a stage of so many.
  static constexpr std::size_t long_stage_bytes = 24'000'000;

  struct Block {
    Shape shape;
    DevicePatchTables<T> tables;
    std::unique_ptr<Kernel> kernel;
    std::unique_ptr<Kernel> gradient_kernel;
  };

  void launch(const Block& block, const Arguments& stage, Queue queue, int first, int last) const {
    if (first == last) return;
    const PatchArguments<T> arguments{stage[block.shape], block.tables.view(),
                                      backwards_ ? last - 1 : first, backwards_ ? -1 : 1};
    (arguments.stage.viscous.is_gradient_pass() ? block.gradient_kernel : block.kernel)
        ->launch(queue, &arguments, last - first);
  }

  Device& device_;
  const Discretisation& discretisation_;
  const PatchLayout& layout_;
  PerShape<PatchFormat> formats_;
  std::vector<Block> blocks_;
  bool is_long_ = false;
  bool backwards_ = false;
};

}  // namespace

template <class T>
std::unique_ptr<KernelPath<T>> make_fused_path(Device& device, const Discretisation& discretisation,
                                               const PatchLayout& layout,
                                               const PerShape<PatchFormat>& formats,
                                               const StageFeatures& features,
                                               const std::vector<FaceKind>& boundaries) {
  return std::make_unique<FusedPath<T>>(device, discretisation, layout, formats, features,
                                        boundaries);
}

template std::unique_ptr<KernelPath<float>> make_fused_path(Device&, const Discretisation&,
                                                            const PatchLayout&,
                                                            const PerShape<PatchFormat>&,
                                                            const StageFeatures&,
                                                            const std::vector<FaceKind>&);
template std::unique_ptr<KernelPath<double>> make_fused_path(Device&, const Discretisation&,
                                                             const PatchLayout&,
                                                             const PerShape<PatchFormat>&,
                                                             const StageFeatures&,
                                                             const std::vector<FaceKind>&);

}  // namespace squall
