#include "device/cuda/blas.hpp"

#include <cublas_v2.h>

#include "base/errors.hpp"
#include "os/shared_library.hpp"

namespace squall::cuda {
namespace {

// With a workspace of its own, cuBLAS allocates nothing while steps are being recorded.
constexpr std::size_t workspace_bytes = std::size_t{4} << 20;

struct Library : SharedLibrary {
  Library()
      : SharedLibrary(fmt::format("libcublas.so.{}", CUBLAS_VER_MAJOR),
                      "load the CUDA module that Squall was built with") {}

#define SQUALL_CUBLAS(name) function<decltype(name)>(#name)
  decltype(&cublasCreate_v2) create = SQUALL_CUBLAS(cublasCreate_v2);
  decltype(&cublasDestroy_v2) destroy = SQUALL_CUBLAS(cublasDestroy_v2);
  decltype(&cublasSetStream_v2) set_stream = SQUALL_CUBLAS(cublasSetStream_v2);
  decltype(&cublasSetWorkspace_v2) set_workspace = SQUALL_CUBLAS(cublasSetWorkspace_v2);
  decltype(&cublasSgemm_v2_64) single_product = SQUALL_CUBLAS(cublasSgemm_v2_64);
  decltype(&cublasDgemm_v2_64) double_product = SQUALL_CUBLAS(cublasDgemm_v2_64);
  decltype(&cublasSgetrfBatched) factorise = SQUALL_CUBLAS(cublasSgetrfBatched);
  decltype(&cublasSgetriBatched) invert = SQUALL_CUBLAS(cublasSgetriBatched);
  decltype(&cublasGetStatusString) status_string = SQUALL_CUBLAS(cublasGetStatusString);
};

const Library& cublas() {
  static const Library library;
  return library;
}

void check_cublas(cublasStatus_t status) {
  if (status != CUBLAS_STATUS_SUCCESS) {
    throw bad_environment("cuBLAS: {}", cublas().status_string(status));
  }
}

// cuBLAS stores matrices column by column, so it is asked for the transpose, b^T a^T.
template <class T, class Gemm>
void multiply_as(Gemm gemm, cublasHandle_t handle, const Product& product) {
  const T one = 1;
  const T keep = product.accumulate ? 1 : 0;
  check_cublas(gemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, product.columns, product.rows, product.inner,
                    &one, static_cast<const T*>(product.b), product.columns,
                    static_cast<const T*>(product.a), product.inner, &keep,
                    static_cast<T*>(product.c), product.columns));
}

}  // namespace

Blas::Blas(Device& device, cudaStream_t stream)
    : device_(device), workspace_(device, workspace_bytes) {
  cublasHandle_t handle = nullptr;
  check_cublas(cublas().create(&handle));
  handle_.reset(handle, cublas().destroy);
  check_cublas(cublas().set_stream(handle, stream));
  check_cublas(cublas().set_workspace(handle, workspace_.data(), workspace_bytes));
}

void Blas::multiply(const Product& product) const {
  auto* const handle = static_cast<cublasHandle_t>(handle_.get());
  if (product.precision == Precision::single) {
    multiply_as<float>(cublas().single_product, handle, product);
  } else {
    multiply_as<double>(cublas().double_product, handle, product);
  }
}

// cuBLAS cannot invert in place, so the blocks pass through the scratch, some at a time.
void Blas::invert(const Blocks& blocks, void* scratch) const {
  auto* const handle = static_cast<cublasHandle_t>(handle_.get());
  const int n = blocks.size;
  const Index entries = Index{n} * n;
  const Index room = blocks.inverted_at_once();
  auto* const addresses = static_cast<float**>(scratch);
  auto* const factors = reinterpret_cast<float*>(addresses + 2 * room);
  auto* const pivots = reinterpret_cast<int*>(factors + room * entries);
  int* const statuses = pivots + room * n;

  for (Index first = 0; first < blocks.count; first += room) {
    const auto count = static_cast<int>(std::min(room, blocks.count - first));
    std::vector<float*> from_and_to(2 * room);
    for (int i = 0; i < count; ++i) {
      from_and_to[i] = factors + i * entries;
      from_and_to[room + i] = blocks.block(first + i);
    }
    device_.copy(addresses, from_and_to.data(), 2 * room * sizeof(float*));
    device_.copy(factors, blocks.block(first), count * entries * sizeof(float));
    check_cublas(cublas().factorise(handle, n, addresses, n, pivots, statuses, count));
    check_cublas(
        cublas().invert(handle, n, addresses, n, pivots, addresses + room, n, statuses, count));
  }
}

}  // namespace squall::cuda
