#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>

#include "core/reporter.h"

namespace lexgrid {

/// How to compute. None of it changes a result beyond rounding, so none of it is in a key.
struct ComputeOptions {
  std::string device = "cpu";
  /// 0 leaves the choice to libtorch.
  int threads = 0;
  /// A batch takes prompts until it would pass this many tokens.
  std::size_t batch_tokens = 1024;
};

/// What the components of one command share. It outlives them, and is for one thread.
class Runtime {
 public:
  Runtime(ComputeOptions compute, std::filesystem::path cache, Reporter& reporter)
      : compute_(std::move(compute)), cache_(std::move(cache)), reporter_(reporter) {}

  const ComputeOptions& compute() const { return compute_; }
  const std::filesystem::path& cache() const { return cache_; }
  Reporter& reporter() const { return reporter_; }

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
  std::map<std::string, std::shared_ptr<void>> shared_;
};

}  // namespace lexgrid
