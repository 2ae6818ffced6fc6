# The paper chose its generators on the held-out fifth of its own corpora. It gives no figures for that.
name: cental-heldout
include: common.yaml
grid:
  context: [none, {copy: {separator: [false, true]}}, {query_expansion: {variant: [1, 2]}}]
paired:
  - dataset: cental-en-heldout
    model: [google-bert/bert-base-uncased, google-bert/bert-large-uncased, FacebookAI/roberta-base, FacebookAI/roberta-large]
  - dataset: cental-es-heldout
    model: [dccuchile/bert-base-spanish-wwm-cased, dccuchile/bert-base-spanish-wwm-uncased]
  - dataset: cental-pt-heldout
    model: [neuralmind/bert-base-portuguese-cased, neuralmind/bert-large-portuguese-cased]
