#include "training/trainers.h"

namespace lexgrid {

// Each is defined in its own file.
Component<Trainer> char_ngrams_trainer(), pairwise_classifier_trainer(), tagger_trainer(), cefr_trainer(),
    learned_trainer();

const Registry<Trainer>& trainers() {
  static const Registry<Trainer> registry{
      "trainer",
      {char_ngrams_trainer(), pairwise_classifier_trainer(), tagger_trainer(), cefr_trainer(), learned_trainer()}};
  return registry;
}

void refuse_training_on_held_out(const Parameters& parameters, const std::string& training) {
  if (parameters.get<Resource>("held_out").digest == parameters.get<Resource>(training).digest)
    throw Error("'held_out' is the same file as '{}'; name another, or leave it out", training);
}

}  // namespace lexgrid
