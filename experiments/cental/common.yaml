# What the experiments of Wilkens et al. (2022), CENTAL at TSAR-2022, share. It is included, and not run by itself.
candidates: 20
grid:
  filter: cental

# The paper does not say which generators voted. Its Table 6 shows five for English; the other two pools are those of
# its Table 3. Ties in a vote go to the earlier generator.
pools:
  en:
    - model: google-bert/bert-large-uncased
      context: [{query_expansion: {variant: 1}}, {query_expansion: {variant: 2}}, copy]
    - {model: FacebookAI/roberta-large, context: copy}
    - {model: google-bert/bert-large-uncased, context: paraphrase}
  es:
    - model: dccuchile/bert-base-spanish-wwm-cased
      context: [{query_expansion: {variant: 1}}, {query_expansion: {variant: 2}}, copy]
    - {model: dccuchile/bert-base-spanish-wwm-uncased, context: copy}
  pt:
    - model: neuralmind/bert-large-portuguese-cased
      context: [{query_expansion: {variant: 1}}, {query_expansion: {variant: 2}}]
    - {model: [neuralmind/bert-base-portuguese-cased, neuralmind/bert-large-portuguese-cased], context: copy}

# These apply with --stand-ins. `make vectors` installs spaCy's word vectors.
stand_ins:
  dccuchile/bert-base-spanish-wwm-cased: FacebookAI/xlm-roberta-large
  dccuchile/bert-base-spanish-wwm-uncased: FacebookAI/xlm-roberta-base
  neuralmind/bert-large-portuguese-cased: FacebookAI/xlm-roberta-large
  neuralmind/bert-base-portuguese-cased: FacebookAI/xlm-roberta-base
  google/pegasus-xsum: facebook/bart-large-cnn
  cc.en.300: en_core_web_lg-centred
  cc.es.300: es_core_news_md-centred
  cc.pt.300: pt_core_news_md-centred
