# For choosing the stand-ins for LSBert's vectors and PPDB off the test set. The loss is left out because of its cost.
name: rcml-lsbert-choices
include: lsbert_generator.yaml

grid:
  dataset: lexmturk
  ranker:
    - model_order
    - lsbert:
        loss_model: google-bert/bert-large-uncased-whole-word-masking@main
        without: loss
        vectors: [google-bert/bert-large-uncased, en_core_web_lg-centred]
        synonyms: [false, true]
