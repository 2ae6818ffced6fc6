# A hundred weightings, off the test set. The features are computed for the first, and the others run no model.
name: rcml-weights
include: generator.yaml

grid:
  dataset: lexmturk
  ranker:
    rcml:
      simplicity: [0, 0.5, 1, 1.5, 2, 3, 4, 6, 8, 20]
      repetition: [0, 1, 2, 5, 100]
      grammar: [true, false]

tables:
  best: {top: 10, metrics: [ACC@1, MAP@3]}
plots:
  simplicity: {kind: curve, parameter: ranker.simplicity, where: {ranker.repetition: [0, 100]}}
