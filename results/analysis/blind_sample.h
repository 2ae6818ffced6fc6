#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "results/store/run_reader.h"

namespace lexgrid {

struct SampleSpec {
  std::size_t size = 100;
  std::uint64_t seed = 0;
  /// Of each run, for each instance.
  std::size_t words = 3;
  bool with_gold = false;
};

/// Two CSV files that join on `item` and `system`.
struct BlindSample {
  /// For the judges. It names no run, and gives the runs another letter and order for each item.
  std::string sheet;
  std::string key;
};

/// The runs are finished and on the same data. The instances depend on the seed and the data alone, and a larger sample
/// begins with a smaller one.
BlindSample draw_sample(const RunReader& reader, std::span<const StoredRun* const> runs, const SampleSpec& spec);

}  // namespace lexgrid
