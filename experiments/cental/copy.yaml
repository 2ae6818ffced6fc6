# The four English Copy rows of Table 3, which need no vectors and no stand-ins.
name: cental-copy
candidates: 20
grid:
  dataset: tsar2022-en-test
  model:
    - google-bert/bert-base-uncased
    - google-bert/bert-large-uncased
    - FacebookAI/roberta-base
    - FacebookAI/roberta-large
  context: copy
  filter: cental
  ranker: model_order

published:
  source: Wilkens et al. (2022), CENTAL at TSAR-2022, Table 3, in part
  tolerance: 0.0028  # One instance in 368, the smallest test set.
  metrics: official
  rows:
    EN Copy BERT-base:
      cell: {model: google-bert/bert-base-uncased, context: copy}
      values: [.4959, .3296, .2496, .1587, .7479, .8525, .9276, .2627, .3833, .4611]
    EN Copy BERT-large:
      cell: {model: google-bert/bert-large-uncased, context: copy}
      values: [.5040, .3245, .2466, .1579, .7506, .8552, .9302, .2520, .3619, .4450]
    EN Copy RoBERTa-base:
      cell: {model: FacebookAI/roberta-base, context: copy}
      values: [.4772, .3263, .2497, .1604, .7962, .8793, .9490, .2359, .3753, .4745]
    EN Copy RoBERTa-large:
      cell: {model: FacebookAI/roberta-large, context: copy}
      values: [.3994, .2634, .1996, .1216, .7131, .8069, .8981, .1581, .2654, .3565]
