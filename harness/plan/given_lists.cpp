#include "harness/plan/given_lists.h"

#include "datasets/submission.h"
#include "results/records.h"

namespace lexgrid {

std::shared_ptr<const Generation> given_lists(const ListsInput& lists, const DatasetInput& dataset,
                                              const std::string& key, Reporter& reporter) {
  // One file may serve several datasets, and has rows past any limit.
  const PairingOptions options{dataset.name, lists.path.string(), lists.allows_missing, true, "'missing: empty'"};
  Reporter quiet;
  auto generation = std::make_shared<Generation>(Generation{.key = key, .device = file_device});
  generation->proposals.resize(dataset.data.instances.size());
  for (const auto& [place, words] :
       pair_with_gold(dataset.data, lists.rows, options, dataset.row_limit > 0 ? quiet : reporter)) {
    if (!dataset.data.instances[place].span) continue;
    for (const std::string& word : words) generation->proposals[place].candidates.push_back({word});
  }
  return generation;
}

}  // namespace lexgrid
