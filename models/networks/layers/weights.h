#pragma once

#include <string>
#include <vector>

#include <ATen/core/Tensor.h>

#include "models/networks/placement.h"

namespace lexgrid {

/// Reads a checkpoint's tensors one at a time, as float32 on a device, so that no weight is ever held twice for long.
class Weights {
 public:
  /// A name may stand in the checkpoint with or without `prefix`.
  Weights(const Checkpoint& checkpoint, std::string prefix, const Placement& placement)
      : checkpoint_(checkpoint), prefix_(std::move(prefix)), placement_(placement) {}

  /// The first of `names` that the checkpoint has. Throws if it has none, or one of another shape.
  at::Tensor load(const std::vector<std::string>& names, at::IntArrayRef shape) const;

  bool has(const std::string& name) const { return checkpoint_.find(prefix_ + name) || checkpoint_.find(name); }
  /// For the parts before and after the layers, which compute in fp32 whatever the precision.
  Weights in_fp32() const { return {checkpoint_, prefix_, placement_.in_fp32()}; }
  const Placement& placement() const { return placement_; }

 private:
  const Checkpoint& checkpoint_;
  std::string prefix_;
  Placement placement_;
};

}  // namespace lexgrid
