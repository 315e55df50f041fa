// Whether the MPI library that is loaded takes pointers to GPU memory.
#pragma once

#include <string>

#include "config/config.hpp"
#include "device/device.hpp"

namespace squall {

// The most cautious answer comes first, so that the minimum over the ranks holds for them all.
enum class CudaAwareness { no, switched_off, ucx_in_doubt, gpus_hidden, unknown, yes };

enum class MpiType { automatic, standard, cuda_aware, direct };

inline const Choices<MpiType> mpi_types{{{"auto", MpiType::automatic},
                                         {"standard", MpiType::standard},
                                         {"cuda-aware", MpiType::cuda_aware},
                                         {"direct", MpiType::direct}}};

// Asks the library at run time, since a module may have replaced the one that the headers describe.
CudaAwareness query_cuda_awareness();

// Chooses between standard and cuda-aware. Where there is doubt, the library is trusted only if the
// user vouches for it.
MpiType resolve_mpi_type(MpiType requested, CudaAwareness awareness);

// Returns the rest of a sentence that begins "MPI ...", with the remedy if there is one.
std::string describe(CudaAwareness awareness);

}  // namespace squall
