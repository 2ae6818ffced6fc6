# What `make run` runs. The sample is model-labelled: its scores show that things work, and belong in no paper.
name: quickstart
candidates: 20
pools:
  all-contexts:
    - {model: google-bert/bert-base-uncased, context: [copy, sentence_pair, none]}
grid:
  dataset: sample
paired:
  - {model: google-bert/bert-base-uncased, context: [none, copy, sentence_pair]}
  - {pool: all-contexts, ranker: vote}
