#pragma once

#include <memory>

#include <c10/core/Device.h>

#include "models/networks/backend.h"

namespace lexgrid {

/// BART or Pegasus.
std::unique_ptr<TextNetwork> load_text_network(const Seq2SeqConfig& config, const Checkpoint& checkpoint,
                                               c10::Device device);

}  // namespace lexgrid
