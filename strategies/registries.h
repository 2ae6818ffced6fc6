#pragma once

#include "core/registry.h"
#include "strategies/context/context_strategy.h"
#include "strategies/filters/filter.h"
#include "strategies/ranking/ranker.h"

namespace lexgrid {

const Registry<ContextStrategy>& contexts();
const Registry<Filter>& filters();
const Registry<Ranker>& rankers();

}  // namespace lexgrid
