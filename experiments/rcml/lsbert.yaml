# What each part of LSBert adds: the whole of table1.yaml's system, its generator alone, and each part left out.
name: rcml-lsbert
include: lsbert_generator.yaml

grid:
  ranker:
    - lsbert: &whole
        loss_model: google-bert/bert-large-uncased-whole-word-masking@main
        synonyms: true
        drop_harder: true
    - model_order
    - lsbert: {<<: *whole, without: [order, frequency, cosine, loss]}
    - lsbert: {<<: *whole, synonyms: false}
    - lsbert: {<<: *whole, drop_harder: false}
    - lsbert: {<<: *whole, vectors: en_core_web_lg-centred}
