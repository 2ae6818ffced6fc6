#pragma once

#include "harness/cli/command.h"
#include "results/store/gated_gold.h"

namespace lexgrid {

inline Option gated_gold_option() {
  return {"with-gated-gold", "", "Include MLSP's test gold, which you have promised not to publish."};
}

inline GatedGold gated_gold_in(const Arguments& arguments) {
  return arguments.has(gated_gold_option().name) ? GatedGold::included : GatedGold::withheld;
}

}  // namespace lexgrid
