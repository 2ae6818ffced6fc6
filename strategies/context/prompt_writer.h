#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "core/instance.h"
#include "core/parameters.h"
#include "core/prompt.h"

namespace lexgrid {

/// Writes a preamble, then a template filled in for each of some worked examples, and last the same for the instance.
class PromptWriter {
 public:
  /// `text` is required, and the others are off by default.
  static std::vector<ParameterSpec> parameters();

  /// Throws where there are fewer examples than asked for, or settings for examples without any.
  static void check(const Parameters& parameters);

  explicit PromptWriter(const Parameters& parameters);

  /// The examples are the same for every instance, except that one with the instance's own sentence gives way to the
  /// next. That happens only where a ranker is trained on the examples' dataset.
  Prompt prompt(const Instance& instance) const;

  /// Covers all that a prompt depends on, other than its instance.
  const std::string& key() const { return key_; }

 private:
  std::string text_;
  std::string preamble_;
  std::string example_end_;
  std::size_t shots_;
  std::size_t answers_;
  std::size_t window_;
  /// In the seed's order.
  std::vector<WorkedExample> examples_;
  std::string key_;
};

}  // namespace lexgrid
