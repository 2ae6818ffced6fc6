#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "results/store/run_reader.h"

namespace lexgrid {

struct SampleSpec {
  std::size_t size = 100;
  std::uint64_t seed = 0;
  /// How many of a run's words are shown for each instance.
  std::size_t words = 3;
  bool with_gold = false;
};

/// Two CSV files that join on `item` and `system`.
struct BlindSample {
  /// The file for the judges. It names no run, and shuffles the runs' letters anew for each item.
  std::string sheet;
  /// The file that says which run each letter of each item stands for.
  std::string key;
};

/// Draws instances for a blind evaluation of finished runs, and throws unless they are on the same data. The instances
/// depend only on the seed and the data, and a larger sample begins with the instances of a smaller one.
BlindSample draw_sample(const RunReader& reader, std::span<const StoredRun* const> runs, const SampleSpec& spec);

}  // namespace lexgrid
