#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>

#include "core/reporter.h"

namespace lexgrid {

inline constexpr const char* full_precision = "fp32";

/// How to compute. The precision alone changes a result by more than rounding, so it alone is in keys.
struct ComputeOptions {
  std::string device = "cpu";
  /// 0 leaves the choice to libtorch.
  int threads = 0;
  /// A batch takes prompts until it would pass this many tokens.
  std::size_t batch_tokens = 1024;
  std::string precision = full_precision;
};

/// What the components of one command share. It outlives them, and is for one thread.
class Runtime {
 public:
  Runtime(ComputeOptions compute, std::filesystem::path cache, Reporter& reporter)
      : compute_(std::move(compute)), cache_(std::move(cache)), reporter_(reporter) {}

  const ComputeOptions& compute() const { return compute_; }
  const std::filesystem::path& cache() const { return cache_; }
  Reporter& reporter() const { return reporter_; }

  /// For the components that run networks in this precision. Its shared objects are its own.
  Runtime& at_precision(const std::string& precision) {
    if (precision == compute_.precision) return *this;
    ComputeOptions options = compute_;
    options.precision = precision;
    auto& child = shared<Runtime>("runtime in " + precision, options, cache_, reporter_);
    child.root_ = &root();
    return child;
  }

  /// The command's own runtime, from which at_precision made the others. It holds what all precisions share.
  Runtime& root() { return root_ == nullptr ? *this : *root_; }

  /// The one object under this key, built from the arguments on first use. A key belongs to one type.
  template <typename Type, typename... Arguments>
  Type& shared(const std::string& key, Arguments&&... arguments) {
    auto& object = shared_[key];
    if (!object) object = std::make_shared<Type>(std::forward<Arguments>(arguments)...);
    return *static_cast<Type*>(object.get());
  }

 private:
  ComputeOptions compute_;
  std::filesystem::path cache_;
  Reporter& reporter_;
  Runtime* root_ = nullptr;
  std::map<std::string, std::shared_ptr<void>> shared_;
};

}  // namespace lexgrid
