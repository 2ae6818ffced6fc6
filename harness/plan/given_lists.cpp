#include "harness/plan/given_lists.h"

#include "datasets/submission.h"

namespace lexgrid {

void give_lists(const ListsInput& lists, Pass& pass, Reporter& reporter) {
  const DatasetInput& dataset = *pass.dataset;
  pass.is_given = true;
  if (lists.state != Input::State::ready || dataset.state != Input::State::ready) return;
  // One file may serve several datasets.
  const PairingOptions options{dataset.name, lists.path.string(), lists.allows_missing,
                               true,         "'missing: empty'",  dataset.row_limit};
  Reporter quiet;
  try {
    const auto paired = dataset.row_limit > 0 ? pair_with_gold(dataset.uncut, lists.rows, options, quiet)
                                              : pair_with_gold(dataset.data, lists.rows, options, reporter);
    pass.missing_rows = count_missing(paired, options);
    Generation generation{.key = pass.key, .device = file_device, .proposals = std::vector<Proposal>(paired.size())};
    for (const Prediction& row : paired) {
      for (const std::string& word : row.words) generation.proposals[row.instance].candidates.push_back({word});
    }
    pass.given = std::make_shared<const Generation>(std::move(generation));
  } catch (const Error& error) {
    pass.problem = error.what();
  }
}

}  // namespace lexgrid
