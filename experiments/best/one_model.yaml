# The cheap variant: one pass of one base-size model, and no other network.
name: best-one-model
candidates: 30
pools:
  one-model:
    - model: [{lexicon: {model: FacebookAI/roberta-base, pieces: 1}}, thesaurus]
grid:
  dataset: tsar2022-en-test
  pool: one-model
  precision: int8
  filter: [[other_lemmas, in_dictionary]]
  ranker:
    learned:
      without: word_similarity+sentence_similarity
      folds: 0
