// The headers of all the pointwise kernels. Only NVRTC compiles this file.
#pragma once

#include "kernels/analysis/changes.hpp"
#include "kernels/analysis/probe.hpp"
#include "kernels/analysis/rates.hpp"
#include "kernels/analysis/reproducible_sum.hpp"
#include "kernels/analysis/terms.hpp"
#include "kernels/cuda/launch.hpp"
#include "kernels/field.hpp"
#include "kernels/matrix/viscous.hpp"
#include "kernels/transfer.hpp"
