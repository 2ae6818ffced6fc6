# LSPG on the English test set: its generator alone, and with its ranking.
name: lspg-en
include: common.yaml

grid:
  dataset: tsar2022-en-test
  ranker:
    - model_order
    - {weighted: {name: LSPG, standardize: false, weights: {score: 0.04, frequency: 0.04, vectors: 0.1}}}

# These apply with --stand-ins. BART was trained to summarise English, and not to translate. `make vectors` installs
# spaCy's word vectors.
stand_ins:
  facebook/nllb-200-3.3B: facebook/bart-large-cnn
  cc.en.300: en_core_web_lg-centred

published:
  source: Liu et al. (2023), Multilingual Lexical Simplification via Paraphrase Generation, Table 2
  tolerance: 0.0028  # One instance in 368, the smallest test set.
  metrics: official
  rows:
    LSPG:
      cell: {ranker: {weighted: {standardize: false, weights: {score: 0.04, frequency: 0.04, vectors: 0.1}}}}
      values: [.8176, .5881, .4632, .2994, .9624, .9839, .9973, .4557, .6166, .6890]
    LSPG without ranking:
      cell: {ranker: model_order}
      values: [.7640, .5655, .4351, .2829, .9436, .9839, .9973, .4021, .5656, .6514]
