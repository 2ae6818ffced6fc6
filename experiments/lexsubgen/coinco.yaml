# LexSubGen's rows for BERT and RoBERTa on all of CoInCo.
name: lexsubgen-coinco
include: common.yaml

grid:
  dataset: coinco

published:
  source: Arefyev et al. (2020), Always Keep your Target in Mind, with the digits of its code's README
  tolerance: 0.005
  metrics: [GAP, P@1, P@3, R@10]
  notes: >-
    LexSubGen asks spaCy 2.1.8 which words are forms of the target. lexgrid asks WordNet and DELA, which miss fewer, so
    its P@1 is higher.
  rows:
    BERT:
      cell: {model: google-bert/bert-large-cased, context: {lexsubgen: {as_sentence: true, embeddings: false}}}
      values: [.5050, .4256, .3264, .2873]
    BERT+embs:
      cell: {model: google-bert/bert-large-cased, context: {lexsubgen: {as_sentence: true}}}
      values: [.5085, .4605, .3563, .3167]
    RoBERTa:
      cell: {model: FacebookAI/roberta-large, context: {lexsubgen: {embeddings: false}}}
      values: [.5082, .3512, .2735, .2541]
    RoBERTa+embs:
      cell: {model: FacebookAI/roberta-large, context: {lexsubgen: {embeddings: true}}}
      values: [.5460, .4654, .3617, .3210]
