#pragma once

#include <functional>
#include <string>
#include <vector>

#include <ATen/core/Tensor.h>
#include <c10/core/InferenceMode.h>

#include "models/networks/backend.h"

namespace lexgrid {

enum class Precision { fp32, tf32, bf16, fp16, int8 };

/// Where and how a network computes.
struct Placement {
  at::Device device = at::kCPU;
  Precision precision = Precision::fp32;
  /// Null where libtorch's own operations do all the work, as on a GPU.
  const CpuKernels* kernels = nullptr;
  /// Set in int8, where the result must be the same on every processor.
  bool is_exact = false;

  /// Throws, with the choices, for a device that is absent or a precision that it cannot do.
  static Placement of(const Processor& processor);

  /// Runs a matrix product. libtorch has one switch for TF32, which the threads of several GPUs must not share.
  at::Tensor multiplying(const std::function<at::Tensor()>& product) const;
  /// The type of what passes between the parts of a layer. With the CPU's kernels, only a product's operands are
  /// narrow.
  at::ScalarType activations() const;
  Placement in_fp32() const { return {device, Precision::fp32, kernels, is_exact}; }

  /// The operand for one of libtorch's sums, whose order depends on the processor. Where that must not show, it is in
  /// doubles, so that rounding the result to floats removes the difference.
  at::Tensor widened(const at::Tensor& operand) const { return is_exact ? operand.to(at::kDouble) : operand; }
};

std::vector<std::string> present_devices();
std::vector<std::string> precisions_of(const std::string& device);

/// Whether the error is one of the ways in which libtorch, CUDA and NVIDIA's libraries say that memory has run out.
bool means_out_of_memory(const c10::Error& error);

/// Runs a network's work without gradients, and throws OutOfMemory in the place of such an error.
template <typename Work>
auto inferring(const Work& work) {
  const c10::InferenceMode inference;
  try {
    return work();
  } catch (const c10::Error& error) {
    if (!means_out_of_memory(error)) throw;
    throw OutOfMemory(error.what_without_backtrace());
  }
}

}  // namespace lexgrid
