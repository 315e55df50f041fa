// The HDF5 library's headers and an owning handle. Only the reader and the writer include this.
#pragma once

#include <hdf5.h>
#include <hdf5_hl.h>

#include "io/hdf5/reader.hpp"

namespace squall {

static_assert(std::is_same_v<hid_t, std::int64_t>);

class Hdf5Reader::Handle {
 public:
  explicit Handle(hid_t id) : id_(id) {}
  Handle(const Handle&) = delete;
  Handle& operator=(const Handle&) = delete;
  ~Handle() { H5Idec_ref(id_); }

  operator hid_t() const { return id_; }

 private:
  hid_t id_;
};

}  // namespace squall
