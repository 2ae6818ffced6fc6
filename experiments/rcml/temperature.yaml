# For choosing a generator and its temperature off the test set.
name: rcml-temperature
include: generator.yaml
metrics: [ACC@1, MAP@3, MAP@10, Potential@10, Recall@20]

grid:
  dataset: lexmturk

paired:
  - {model: FacebookAI/roberta-large, context: {injection: {temperature: [0.0125, 0.025, 0.05]}}}
  - {model: google-bert/bert-large-uncased, context: {injection: {temperature: [0.05, 0.1, 0.2]}}}

tables:
  temperature: {rows: [model, context.temperature], metrics: [ACC@1, MAP@3, MAP@10, Potential@10, Recall@20]}
plots:
  recall: {kind: curve, metric: Recall@20}
