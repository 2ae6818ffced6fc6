#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

namespace lexgrid {

/// A binary classifier of XGBoost's. It works on one thread, so that its trees are the same on every machine.
class BoostedTrees {
 public:
  struct Settings {
    std::size_t depth = 5;
    std::size_t trees = 100;
    double eta = 0.3;
  };

  /// `rows` has one row for each label, which is 0 or 1.
  BoostedTrees(std::span<const float> rows, std::span<const float> labels, const Settings& settings);
  /// From what `save` gave.
  explicit BoostedTrees(std::string_view saved);

  /// XGBoost's own UBJSON, which its later versions read.
  std::string save() const;

  /// The probability of label 1 for each row, by the first `trees` trees, or by all for 0.
  std::vector<float> predict(std::span<const float> rows, std::size_t width, std::size_t trees = 0) const;

 private:
  std::shared_ptr<void> booster_;
};

}  // namespace lexgrid
