#include "parallel/cuda_awareness.hpp"

#include <dlfcn.h>
#include <mpi.h>

#include "base/text.hpp"
#include "os/shared_library.hpp"
#include "parallel/communicator.hpp"

namespace squall {
namespace {

template <class Function>
Function* extension(const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_DEFAULT, name));
}

// Open MPI 4 says that it supports CUDA even when this setting has turned the support off.
bool open_mpi_support_is_off() {
  int provided = 0;
  // Open MPI 4 would take any other level for that of MPI itself.
  if (MPI_T_init_thread(MpiSession::thread_level(), &provided) != MPI_SUCCESS) return false;
  int index = 0;
  int count = 0;
  MPI_T_cvar_handle handle = MPI_T_CVAR_HANDLE_NULL;
  bool off = false;
  if (MPI_T_cvar_get_index("opal_cuda_support", &index) == MPI_SUCCESS &&
      MPI_T_cvar_handle_alloc(index, nullptr, &handle, &count) == MPI_SUCCESS) {
    std::uint64_t value = 0;  // This is wide enough whether the setting is a bool or an int.
    off = MPI_T_cvar_read(handle, &value) == MPI_SUCCESS && value == 0;
    MPI_T_cvar_handle_free(&handle);
  }
  MPI_T_finalize();
  return off;
}

// Open MPI does not ask UCX, which crashes on GPU memory unless it has loaded its module for CUDA.
bool ucx_lacks_cuda() {
  return is_loaded("libucp.so.0") && !is_loaded("libuct_cuda.so.0");
}

}  // namespace

CudaAwareness query_cuda_awareness() {
  const std::string library = lower_case(MpiSession::library());
  if (library.find("cray") != std::string::npos) {
    return environment_variable("MPICH_GPU_SUPPORT_ENABLED") == "1" ? CudaAwareness::yes
                                                                    : CudaAwareness::switched_off;
  }
  if (auto* query = extension<int(int, int*)>("MPIX_GPU_query_support")) {
    constexpr int mpich_cuda = 0;
    int supported = 0;
    query(mpich_cuda, &supported);
    return supported != 0 ? CudaAwareness::yes : CudaAwareness::no;
  }
  if (auto* query = extension<int()>("MPIX_Query_cuda_support")) {
    if (query() == 0) return CudaAwareness::no;
    if (library.starts_with("open mpi v4") && open_mpi_support_is_off())
      return CudaAwareness::switched_off;
    return ucx_lacks_cuda() ? CudaAwareness::ucx_in_doubt : CudaAwareness::yes;
  }
  return CudaAwareness::unknown;
}

MpiType resolve_mpi_type(MpiType requested, CudaAwareness awareness) {
  const bool trusted =
      awareness == CudaAwareness::yes ||
      (awareness > CudaAwareness::switched_off && requested == MpiType::cuda_aware);
  return requested != MpiType::standard && trusted ? MpiType::cuda_aware : MpiType::standard;
}

std::string describe(CudaAwareness awareness) {
  switch (awareness) {
    case CudaAwareness::yes: return "is CUDA-aware";
    case CudaAwareness::switched_off:
      return "has its CUDA support switched off; set OMPI_MCA_opal_cuda_support=1 (Open MPI) or "
             "MPICH_GPU_SUPPORT_ENABLED=1 (Cray)";
    case CudaAwareness::ucx_in_doubt:
      return "supports CUDA, but has loaded a UCX that does not; if it does not use that UCX, set "
             "mpi-type = cuda-aware";
    case CudaAwareness::gpus_hidden:
      return "supports CUDA, but may fail because the ranks of a node cannot see each other's "
             "GPUs; ask Slurm for --gpus-per-node, not --gpus-per-task";
    case CudaAwareness::unknown:
      return "does not say whether it is CUDA-aware; if it is, set mpi-type = cuda-aware";
    case CudaAwareness::no: break;
  }
  return "is not CUDA-aware; for one that is, load your cluster's CUDA-aware MPI module or build "
         "Open MPI with --with-cuda";
}

}  // namespace squall
