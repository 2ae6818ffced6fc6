#include "strategies/context/neighbours_file.h"

#include <algorithm>
#include <utility>

#include "core/io/rows/rows.h"
#include "core/text.h"

namespace lexgrid {

NeighboursFile::NeighboursFile(const std::filesystem::path& path) : file_(path.string()) {
  Reporter quiet;
  for (Row& row : read_rows(path, {WordKind::predictions}, quiet).rows) {
    std::erase(row.words, "");
    const auto [place, is_new] = words_.emplace(row_key(without_marks(row.sentence), row.target), row.words);
    if (!is_new && place->second != row.words) {
      throw Error(Location{file_, row.line}, "an earlier row gives other neighbours for this sentence and '{}'",
                  row.target);
    }
  }
  if (std::ranges::all_of(words_, [](const auto& row) { return row.second.empty(); })) {
    throw Error("{} has no neighbours: its rows end at the target", file_);
  }
}

const std::vector<std::string>& NeighboursFile::of(const Instance& instance) const {
  const auto found = words_.find(row_key(instance.sentence, instance.target));
  if (found != words_.end()) return found->second;
  throw Error("{} has no row for '{}' in '{}'; add one, even if it ends at the target", file_, instance.target,
              abbreviate(instance.sentence));
}

}  // namespace lexgrid
