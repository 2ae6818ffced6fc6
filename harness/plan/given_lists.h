#pragma once

#include <memory>

#include "core/proposal.h"
#include "harness/plan/inputs.h"

namespace lexgrid {

/// The file's words for each instance, as if a model had proposed them. Throws where the file lacks an instance,
/// unless its spec allows that.
std::shared_ptr<const Generation> given_lists(const ListsInput& lists, const DatasetInput& dataset,
                                              const std::string& key, Reporter& reporter);

}  // namespace lexgrid
