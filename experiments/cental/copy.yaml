# The four English Copy rows of Table 3 in Wilkens et al. (2022), CENTAL at TSAR-2022, where they are called Repeat.
# docs/reproduction.md has the published values beside these runs'.
name: cental-copy
candidates: 20
grid:
  dataset: tsar2022-en-test
  model:
    - google-bert/bert-base-uncased
    - google-bert/bert-large-uncased
    - FacebookAI/roberta-base
    - FacebookAI/roberta-large
  context: copy
  filter: cental
  ranker: model_order
