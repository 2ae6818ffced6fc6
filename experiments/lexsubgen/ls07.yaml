# LexSubGen's rows for BERT and RoBERTa on LS07's trial and test sets together.
name: lexsubgen-ls07
include: common.yaml

grid:
  dataset: ls07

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
      values: [.5442, .3839, .2773, .3957]
    BERT+embs:
      cell: {model: google-bert/bert-large-cased, context: {lexsubgen: {as_sentence: true}}}
      values: [.5387, .4164, .3059, .4388]
    RoBERTa:
      cell: {model: FacebookAI/roberta-large, context: {lexsubgen: {embeddings: false}}}
      values: [.5674, .3225, .2426, .3665]
    RoBERTa+embs:
      cell: {model: FacebookAI/roberta-large, context: {lexsubgen: {embeddings: true}}}
      values: [.5874, .4319, .3119, .4461]
