#pragma once

#include <array>
#include <cstdint>
#include <ctime>
#include <filesystem>
#include <string_view>
#include <vector>

#include "core/cache/memo.h"
#include "datasets/catalogue.h"
#include "harness/plan/converted_resource.h"
#include "harness/plan/inputs.h"
#include "harness/plan/remembered.h"
#include "harness/run/stage_cache.h"

namespace lexgrid {

/// The folder of the cache that records which files lexgrid has written, so that it replaces no others.
inline constexpr const char* outputs_folder = "outputs-1";

struct CacheKind {
  std::string_view name;
  std::string_view folder;
  std::string_view summary;
  /// A user who names no kind means the ones that are quick to make again, and come out the same.
  bool pruned_by_default;
};

inline constexpr std::array cache_kinds{
    CacheKind{"passes", StageCache::folder_name, "model passes", true},
    CacheKind{"answers", Memo::answers_folder, "features, neighbours and paraphrases", true},
    CacheKind{"digests", digests_folder, "of large files", true},
    CacheKind{"checks", checks_folder, "slow checks that have passed", true},
    CacheKind{"converted", converted_folder, "resources in another encoding or with chosen columns", true},
    CacheKind{"outputs", outputs_folder, "digests of the tables and plots that were written", false},
    CacheKind{"replies", Memo::replies_folder, "of chat endpoints", false},
    CacheKind{"trained", trained_folder, "taggers, classifiers and n-grams", false},
    CacheKind{"data", data_folder, "downloaded datasets and resources", false}};

struct CachedFile {
  std::filesystem::path path;
  std::uint64_t bytes = 0;
  /// The last write, or the last read where the file system records that.
  std::time_t used = 0;
};

/// By path. Locks, and the digests that pin a download, are left out. No link is followed.
std::vector<CachedFile> cached_files(const CacheKind& kind);

}  // namespace lexgrid
