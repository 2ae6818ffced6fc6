#pragma once

#include <filesystem>

#include "core/parameters.h"
#include "core/runtime.h"

namespace lexgrid::test {

/// A view of the model in a folder, such as a MaskedModel, with a runtime and so a store of its own.
template <typename View>
class Standalone {
 public:
  template <typename... Arguments>
  explicit Standalone(const std::filesystem::path& folder, const ComputeOptions& options = {}, Arguments... arguments)
      : runtime_(options, {}, quiet_), view_(runtime_, Resource{folder.string(), folder}, arguments...) {}
  Standalone(const Standalone&) = delete;
  Standalone& operator=(const Standalone&) = delete;

  const View* operator->() const { return &view_; }

 private:
  Reporter quiet_;
  Runtime runtime_;
  View view_;
};

}  // namespace lexgrid::test
