#pragma once

#include <cstddef>
#include <functional>

namespace lexgrid {

class FunctionCalls;

/// Lets work that goes row by row ask a caller's functions about many rows at once.
struct CallBatches {
  /// Call it before working on each of `rows` rows. Once every `size` rows, it rehearses the work on that many, and
  /// gathers their requests into batches. The real work then finds its answers ready.
  ///
  /// `rehearse` is broken off wherever it needs a new answer, and is called again later, so it must change nothing.
  void ask_ahead(std::size_t row, std::size_t rows, const std::function<void(std::size_t row)>& rehearse) const;

  FunctionCalls* calls = nullptr;
  /// The largest batch that any of the functions takes. Below 2, nothing is rehearsed.
  std::size_t size = 0;
};

}  // namespace lexgrid
