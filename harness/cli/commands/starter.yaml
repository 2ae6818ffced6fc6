# yaml-language-server: $schema=lexgrid.schema.json
#
# Every combination of the values below is one run. 'lexgrid list' shows all that each axis can take.
grid:
  # A name from the catalogue, such as tsar2022-en-test, or your own rows of a sentence, its target and gold words:
  # {path: my.csv, language: en}. The sample is model-labelled, and its scores belong in no paper.
  dataset: sample

  # A masked model, by its name on the hub or its folder, or a generator such as thesaurus.
  model: google-bert/bert-base-uncased

  # What the model is shown beside the masked sentence.
  context: [none, copy]

  # The words taken from each model, before any filter.
  candidates: 20

  # An inner list is a chain, as in [[whole_words, other_lemmas]].
  filter: whole_words

  # A list of values sweeps a parameter, as in {rcml: {meaning: [1, 2]}}.
  ranker: model_order

# Those that are printed. The database keeps all 51 of the extended leaderboard.
metrics: [ACC@1, MAP@3, Potential@3]
