# LSBert's generator, as the task's baseline ran it: 50 words of other stems, without the rare ones.
include: common.yaml

grid:
  model: google-bert/bert-large-uncased-whole-word-masking
  context: lsbert
  filter: [[whole_words, other_stems, {first: {count: 50}}, common, with_vector]]

# For LSBert's cosine, BERT's input embeddings do better than spaCy's vectors in lsbert_choices.yaml.
stand_ins:
  cc.en.300: google-bert/bert-large-uncased
