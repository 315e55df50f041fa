// Whether the MPI library that is loaded takes pointers to GPU memory.
#pragma once

#include <string>

#include "config/config.hpp"
#include "device/device.hpp"

namespace squall {

// In order of caution.
enum class CudaAwareness { no, switched_off, unknown, yes };

enum class MpiType { automatic, standard, cuda_aware };

inline const Choices<MpiType> mpi_types{{{"auto", MpiType::automatic},
                                         {"standard", MpiType::standard},
                                         {"cuda-aware", MpiType::cuda_aware}}};

// Asks at run time: the headers say nothing about the library that a module has put in their place.
CudaAwareness query_cuda_awareness();

// A library that does not say is trusted only if the user vouches for it.
MpiType resolve_mpi_type(MpiType requested, CudaAwareness awareness);

// Completes "MPI ...", with the remedy if there is one.
std::string describe(CudaAwareness awareness);

}  // namespace squall
