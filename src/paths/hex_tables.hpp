// Builds the tables that the fused kernels of hexahedra read.
#pragma once

#include "kernels/patch/hex_tables.hpp"
#include "paths/kernel_path.hpp"

namespace squall {

template <class T>
class DeviceHexTables {
 public:
  DeviceHexTables(const PathInputs& inputs, const PatchFormat& format);

  HexTables<T> view() const {
    return {sizes_.data(),
            links_.data(),
            geometry_.data(),
            curved_patches_.data(),
            curved_normals_.data(),
            curved_metrics_.data(),
            viscous_divergence_.data()};
  }

 private:
  Buffer<int> sizes_;
  Buffer<HexLink> links_;
  Buffer<T> geometry_;
  Buffer<int> curved_patches_;
  Buffer<T> curved_normals_;
  Buffer<T> curved_metrics_;
  Buffer<T> viscous_divergence_;
};

}  // namespace squall
