#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <string>
#include <vector>

namespace lexgrid::test {

/// Looks into libtorch. It is a module of its own, so that the other tests need not load libtorch.
class OperatorProbe {
 public:
  /// Makes attention fail with this message on more rows than these.
  struct Failure {
    std::string message;
    std::int64_t most_rows = std::numeric_limits<std::int64_t>::max();
  };

  virtual ~OperatorProbe() = default;

  /// The operators that `work` calls on this thread, as in "aten::to.dtype", without those that they call in turn.
  virtual std::vector<std::string> calls_of(const std::function<void()>& work) const = 0;

  /// For as long as the result lives, the CPU has stand-ins for a GPU's two kernels of attention on packed sequences.
  /// They refuse what those refuse, and compute each sequence plainly.
  virtual std::shared_ptr<void> lend_packed_attention(const Failure& failure) const = 0;
};

}  // namespace lexgrid::test
