#include "models/networks/kernels/attention.h"
#include "models/networks/kernels/float_product.h"
#include "models/networks/kernels/int8_product.h"
#include "models/networks/kernels/layer_norm.h"

namespace lexgrid {

// The build gives each instruction set's name.
const CpuKernels KERNELS_NAME{panel, block_rows, pack_panel, multiply, multiply_int8, attend, normalize};

}  // namespace lexgrid
