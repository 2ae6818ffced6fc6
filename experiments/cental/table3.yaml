# Each generator alone. The paper's appendix calls Copy "Repeat".
name: cental-table3
include: common.yaml
paired:
  - dataset: tsar2022-en-test
    model: [google-bert/bert-large-uncased, FacebookAI/roberta-large]
    context: [{query_expansion: {variant: [1, 2]}}, copy]
  - {dataset: tsar2022-en-test, model: [google-bert/bert-base-uncased, FacebookAI/roberta-base], context: copy}
  - {dataset: tsar2022-en-test, model: google-bert/bert-large-uncased, context: paraphrase}
  - dataset: tsar2022-es-test
    model: [dccuchile/bert-base-spanish-wwm-cased, dccuchile/bert-base-spanish-wwm-uncased]
    context: copy
  - dataset: tsar2022-pt-test
    model: neuralmind/bert-large-portuguese-cased
    context: [{query_expansion: {variant: [1, 2]}}, copy]
  - {dataset: tsar2022-pt-test, model: neuralmind/bert-base-portuguese-cased, context: copy}

# The paper's own layout. Its two RoBERTa rows of query expansion stand under English here, as explained below.
tables:
  table3:
    rows: language
    systems:
      QE BERT-L 1: model=google-bert/bert-large-uncased,context.variant=1
      QE BERT-L 2: model=google-bert/bert-large-uncased,context.variant=2
      QE RoBERTa-L 1: model=FacebookAI/roberta-large,context.variant=1
      QE RoBERTa-L 2: model=FacebookAI/roberta-large,context.variant=2
      QE BERT 1: language=pt,context.variant=1
      QE BERT 2: language=pt,context.variant=2
      Repeat B U: model=google-bert/bert-base-uncased,context=copy
      Repeat L U: model=google-bert/bert-large-uncased,context=copy
      Repeat RoBERTa-B: model=FacebookAI/roberta-base,context=copy
      Repeat RoBERTa-L: model=FacebookAI/roberta-large,context=copy
      Repeat C: language=es,model=dccuchile/bert-base-spanish-wwm-cased
      Repeat U: language=es,model=dccuchile/bert-base-spanish-wwm-uncased
      Repeat B: language=pt,model=neuralmind/bert-base-portuguese-cased,context=copy
      Repeat L: language=pt,model=neuralmind/bert-large-portuguese-cased,context=copy
      Paraphrase: context=paraphrase
    rank: true
    label: {language: Lang, name: Method, en: EN, es: ES, pt: PT, ACC@1: "@1", Accuracy@top1: Accuracy}
    two_column: true
    caption: >-
      Each generator alone (U: uncased, C: cased, B: base, L: large; 1 and 2 are the variants of query expansion).
      {suggested}

published:
  source: Wilkens et al. (2022), CENTAL at TSAR-2022, Table 3
  tolerance: 0.0028  # One instance in 368, the smallest test set.
  metrics: official
  notes:
    - The paper's ranks count its own other rows too, and are not those of the final leaderboard.
  rows:
    EN QE 1 BERT-large:
      cell: {model: google-bert/bert-large-uncased, context: {query_expansion: {variant: 1}}}
      values: [.4155, .2752, .2142, .1365, .7050, .7855, .8873, .1903, .3029, .3753]
      rank: 21
    EN QE 2 BERT-large:
      cell: {model: google-bert/bert-large-uncased, context: {query_expansion: {variant: 2}}}
      values: [.5281, .3431, .2554, .1640, .7640, .8659, .9195, .2627, .3914, .4611]
      rank: 8
    EN QE 1 RoBERTa-large:
      cell: {model: FacebookAI/roberta-large, context: {query_expansion: {variant: 1}}}
      values: [.3109, .2397, .1867, .1208, .5898, .7345, .8632, .1179, .2091, .2868]
      rank: 10
      notes: &filed_as_spanish >-
        The paper files this row under Spanish, but its values are counts over the 373 English instances, not the 368
        Spanish ones.
    EN QE 2 RoBERTa-large:
      cell: {model: FacebookAI/roberta-large, context: {query_expansion: {variant: 2}}}
      values: [.4477, .2983, .2222, .1410, .7265, .8364, .9383, .2037, .3029, .3860]
      rank: 1
      notes: *filed_as_spanish
    PT QE 1 BERTimbau-large:
      cell: {model: neuralmind/bert-large-portuguese-cased, context: {query_expansion: {variant: 1}}}
      values: [.4090, .2473, .1794, .1041, .6577, .7433, .8101, .2112, .3235, .3716]
      rank: 5
    PT QE 2 BERTimbau-large:
      cell: {model: neuralmind/bert-large-portuguese-cased, context: {query_expansion: {variant: 2}}}
      values: [.4759, .2892, .2055, .1189, .7139, .7727, .8422, .2540, .3609, .4090]
      rank: 2
    EN Copy BERT-base:
      cell: {model: google-bert/bert-base-uncased, context: copy}
      values: [.4959, .3296, .2496, .1587, .7479, .8525, .9276, .2627, .3833, .4611]
      rank: 12
    EN Copy BERT-large:
      cell: {model: google-bert/bert-large-uncased, context: copy}
      values: [.5040, .3245, .2466, .1579, .7506, .8552, .9302, .2520, .3619, .4450]
      rank: 11
    EN Copy RoBERTa-base:
      cell: {model: FacebookAI/roberta-base, context: copy}
      values: [.4772, .3263, .2497, .1604, .7962, .8793, .9490, .2359, .3753, .4745]
      rank: 14
    EN Copy RoBERTa-large:
      cell: {model: FacebookAI/roberta-large, context: copy}
      values: [.3994, .2634, .1996, .1216, .7131, .8069, .8981, .1581, .2654, .3565]
      rank: 23
    ES Copy BETO-cased:
      cell: {model: dccuchile/bert-base-spanish-wwm-cased, context: copy}
      values: [.4211, .2601, .1952, .1111, .6467, .7255, .7880, .1956, .2744, .3396]
      rank: 2
    ES Copy BETO-uncased:
      cell: {model: dccuchile/bert-base-spanish-wwm-uncased, context: copy}
      values: [.2989, .1840, .1298, .0744, .4809, .5489, .6250, .1413, .2092, .2364]
      rank: 12
    PT Copy BERTimbau-base:
      cell: {model: neuralmind/bert-base-portuguese-cased, context: copy}
      values: [.4331, .2693, .1985, .1176, .6925, .7513, .8208, .2513, .3342, .3957]
      rank: 4
    PT Copy BERTimbau-large:
      cell: {model: neuralmind/bert-large-portuguese-cased, context: copy}
      values: [.4705, .2843, .1984, .1158, .7032, .7807, .8395, .2513, .3689, .4144]
      rank: 3
    EN Paraphrase:
      cell: {model: google-bert/bert-large-uncased, context: paraphrase}
      values: [.2171, .1407, .1069, .0650, .3833, .4638, .5603, .0938, .1581, .1849]
      rank: 36
      notes: >-
        The authors' code never showed the model the target, so the published row is not that of the method that the
        paper describes. Ours is.
