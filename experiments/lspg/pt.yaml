# LSPG on the Portuguese test set: its generator alone, and with its ranking.
name: lspg-pt
include: common.yaml

grid:
  dataset: tsar2022-pt-test
  ranker:
    - model_order
    - {weighted: {name: LSPG, standardize: false, weights: {score: 0.04, frequency: 0.04, vectors: 0.4}}}

published:
  source: Liu et al. (2023), Multilingual Lexical Simplification via Paraphrase Generation, Table 2
  tolerance: 0.0028  # One instance in 368, the smallest test set.
  metrics: official
  rows:
    LSPG:
      cell: {ranker: {weighted: {standardize: false, weights: {score: 0.04, frequency: 0.04, vectors: 0.4}}}}
      values: [.7433, .5023, .3739, .2250, .9197, .9491, .9625, .4598, .5989, .6524]
    LSPG without ranking:
      cell: {ranker: model_order}
      values: [.6176, .4135, .3100, .1899, .8877, .9278, .9545, .3582, .4839, .5962]
