# Each paper's generator under each paper's ranker.
name: rcml-crossed
include: generator.yaml

grid:
  ranker: [model_order, rcml, ranking]

paired:
  - context: injection
  - model: google-bert/bert-large-uncased
    context: [copy, {query_expansion: {variant: 2}}]
    candidates: 20
    filter: cental

tables:
  crossed: {rows: [model, context], columns: ranker, metrics: [ACC@1, MAP@3]}
