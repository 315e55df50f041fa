// An array that belongs to a device.
#pragma once

#include <span>
#include <vector>

#include "device/device.hpp"

namespace squall {

template <class T>
class Buffer {
 public:
  Buffer() = default;

  Buffer(Device& device, std::size_t count, Memory memory = Memory::device)
      : values_(count == 0 ? nullptr : static_cast<T*>(device.allocate(count * sizeof(T), memory)),
                Release{&device, memory}) {}

  Buffer(Device& device, const std::vector<T>& values) : Buffer(device, values.size()) {
    upload(values);
  }

  // Returns null if the buffer is empty.
  T* data() const { return values_.get(); }

  // `upload` and `download` copy the leading values of the buffer, and wait for the device.
  void upload(const std::vector<T>& values) const {
    if (data() != nullptr)
      values_.get_deleter().device->copy(data(), values.data(), values.size() * sizeof(T));
  }

  std::vector<T> download(std::size_t count) const {
    std::vector<T> values(count);
    if (count > 0) values_.get_deleter().device->copy(values.data(), data(), count * sizeof(T));
    return values;
  }

 private:
  struct Release {
    Device* device;
    Memory memory;

    void operator()(T* address) const { device->release(address, memory); }
  };

  std::unique_ptr<T, Release> values_{nullptr, Release{nullptr, Memory::device}};
};

}  // namespace squall
