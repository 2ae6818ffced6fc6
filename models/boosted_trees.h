#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace lexgrid {

/// A binary classifier or a ranker of XGBoost's. It works on one thread, so that its trees are the same on every
/// machine.
class BoostedTrees {
 public:
  struct Settings {
    std::size_t depth = 5;
    std::size_t trees = 100;
    double eta = 0.3;
    std::size_t seed = 0;
  };

  /// `rows` has one row for each label, which is 0 or 1.
  BoostedTrees(std::span<const float> rows, std::span<const float> labels, const Settings& settings);
  /// How the score may change as a feature rises.
  enum class Trend { falling = -1, any = 0, rising = 1 };

  struct Lists {
    /// One for each feature.
    std::vector<Trend> trends;
    // For each item.
    std::vector<float> rows;
    std::vector<float> grades;
    // For each list.
    std::vector<std::uint32_t> sizes;
    std::vector<float> weights;
  };

  /// LambdaMART.
  BoostedTrees(const Lists& lists, const Settings& settings);
  /// From what `save` gave.
  explicit BoostedTrees(std::string_view saved);

  /// XGBoost's own UBJSON, which its later versions read.
  std::string save() const;

  /// The score or the probability of label 1 for each row, by the first `trees` trees, or by all for 0.
  std::vector<float> predict(std::span<const float> rows, std::size_t width, std::size_t trees = 0) const;

  /// How much of the loss the splits on each feature took away.
  std::vector<double> gains(std::size_t width) const;

 private:
  std::shared_ptr<void> booster_;
};

}  // namespace lexgrid
