#include "training/trainers.h"

namespace lexgrid {

// Each is defined in its own file.
Component<Trainer> char_ngrams_trainer(), pairwise_classifier_trainer(), tagger_trainer(), cefr_trainer();

const Registry<Trainer>& trainers() {
  static const Registry<Trainer> registry{
      "trainer", {char_ngrams_trainer(), pairwise_classifier_trainer(), tagger_trainer(), cefr_trainer()}};
  return registry;
}

}  // namespace lexgrid
