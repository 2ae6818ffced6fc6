#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "datasets/dataset.h"
#include "results/store/records.h"
#include "strategies/system.h"

namespace lexgrid {

/// What the filters before the rankers have made of the instances so far. Cells that differ only after them share it.
struct SharedLists {
  struct Row {
    Lists lists;
    // These two are made when they are first needed: the gold words of the lists, and the best orders of all of them.
    std::optional<Lists> gold_lists;
    std::optional<BestOrders> best_orders;
  };

  std::shared_ptr<Filtering> filtering = std::make_shared<Filtering>();
  /// The dataset whose gold the rows have met. Another may have the same instances, and so the same filtering.
  const Dataset* dataset = nullptr;
  std::vector<Row> rows;
  /// Whether a later cell will use the lists. If not, none is kept.
  bool is_shared = false;
};

/// Has the system answer every instance, then judges its answers and the oracles'. Outside training, gold meets
/// candidates only here. The caller gives the result's features their keys.
RunResult compute_result(const Dataset& dataset, const System& system, std::span<const Generation* const> generations,
                         SharedLists& shared, const std::function<void(std::size_t instances_done)>& progress = {});

}  // namespace lexgrid
