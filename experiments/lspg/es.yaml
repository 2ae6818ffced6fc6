# LSPG on the Spanish test set: its generator alone, and with its ranking.
name: lspg-es
include: common.yaml

grid:
  dataset: tsar2022-es-test
  ranker:
    - model_order
    - {weighted: {name: LSPG, standardize: false, weights: {score: 0.04, frequency: 0.02, vectors: 0.4}}}

published:
  source: Liu et al. (2023), Multilingual Lexical Simplification via Paraphrase Generation, Table 2
  tolerance: 0.0028  # One instance in 368, the smallest test set.
  metrics: official
  rows:
    LSPG:
      cell: {ranker: {weighted: {standardize: false, weights: {score: 0.04, frequency: 0.02, vectors: 0.4}}}}
      values: [.7119, .4983, .3840, .2275, .8831, .9184, .9402, .3722, .5163, .5951]
      notes: The paper prints .5123 for Accuracy@2@top1, which no count of 368 instances gives. The authors' report has .5163.
    LSPG without ranking:
      cell: {ranker: model_order}
      values: [.6385, .4382, .3330, .1996, .8260, .8858, .9239, .3206, .4619, .5461]
