#include "models/networks/layers/weights.h"

#include <stdexcept>

#include <ATen/ops/empty.h>

namespace lexgrid {
namespace {

at::ScalarType scalar_type(StoredTensor::Type type) {
  if (type == StoredTensor::Type::float16) return at::kHalf;
  return type == StoredTensor::Type::bfloat16 ? at::kBFloat16 : at::kFloat;
}

}  // namespace

at::Tensor Weights::load(const std::vector<std::string>& names, at::IntArrayRef shape) const {
  for (const std::string& bare_name : names) {
    for (const std::string& name : {prefix_ + bare_name, bare_name}) {
      const auto stored = checkpoint_.find(name);
      if (!stored) continue;
      if (!shape.equals(stored->shape)) {
        throw std::runtime_error(c10::str("the tensor ", name, " has the shape ", at::IntArrayRef(stored->shape),
                                          ", where config.json implies ", shape));
      }
      const at::Tensor tensor = at::empty(shape, scalar_type(stored->type));
      checkpoint_.read(name, {static_cast<char*>(tensor.data_ptr()), tensor.nbytes()});
      return tensor.to(placement_.device, at::kFloat);
    }
  }
  throw std::runtime_error("the checkpoint has no tensor " + names.front() +
                           "; it must be a whole model, with its output head");
}

}  // namespace lexgrid
