#pragma once

#include <array>
#include <cstdint>
#include <ctime>
#include <filesystem>
#include <string_view>
#include <vector>

#include "harness/run/stage_cache.h"

namespace lexgrid {

struct CacheKind {
  std::string_view name;
  std::string_view folder;
  std::string_view summary;
  /// A user who names no kind means the ones that are neither trained nor downloaded.
  bool pruned_by_default;
};

inline constexpr std::array cache_kinds{CacheKind{"passes", StageCache::folder_name, "model passes", true},
                                        CacheKind{"answers", "answers-1", "features, neighbours and paraphrases", true},
                                        CacheKind{"digests", "digests", "of large files", true},
                                        CacheKind{"checks", "checks-1", "slow checks that have passed", true},
                                        CacheKind{"trained", "trained-1", "taggers, classifiers and n-grams", false},
                                        CacheKind{"data", "data", "downloaded datasets and resources", false}};

struct CachedFile {
  std::filesystem::path path;
  std::uint64_t bytes = 0;
  /// The last write, or the last read where the file system records that.
  std::time_t used = 0;
};

/// By path. Locks, and the digests that pin a download, are left out. No link is followed.
std::vector<CachedFile> cached_files(const CacheKind& kind);

}  // namespace lexgrid
