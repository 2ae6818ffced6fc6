#include "models/networks/kernels/attention.h"
#include "models/networks/kernels/bf16_product.h"
#include "models/networks/kernels/float_product.h"
#include "models/networks/kernels/int8_product.h"
#include "models/networks/kernels/layer_norm.h"

namespace lexgrid {

// The build gives each instruction set's name.
const CpuKernels KERNELS_NAME{.panel = panel,
                              .block_rows = block_rows,
                              .pack = pack_panel,
                              .multiply = multiply,
                              .quantised_bytes = quantised_bytes,
                              .quantise = quantise,
                              .multiply_int8 = multiply_int8,
#ifdef __AVX512BF16__
                              .multiply_bf16 = multiply_bf16,
#endif
                              .attend = attend,
                              .normalize = normalize};

}  // namespace lexgrid
