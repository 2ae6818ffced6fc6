# The submitted runs in full, and the vote after an oracle's selection (SS).
name: cental-table4
include: submitted.yaml

# The paper's own layout.
tables:
  table4:
    rows: language
    systems:
      SS+Vote: ranker=vote*,oracle=selection
      Vote: ranker=vote*
      Ranking: ranker=ranking*
      Ranking CL: ranker=cross_lingual_ranking*
    order: language
    rank: true
    label: {language: Lang, name: Method, en: EN, es: ES, pt: PT, ACC@1: "@1", Accuracy@top1: Accuracy}
    two_column: true
    caption: >-
      The rankers (SS: an oracle's selection of substitutes; CL: cross-lingual). In the Ranking rows, wordfreq's n-grams
      stand in for those of the paper's corpora. {suggested}

published:
  source: Wilkens et al. (2022), CENTAL at TSAR-2022, Table 4
  tolerance: 0.0028  # One instance in 368, the smallest test set.
  metrics: official
  notes:
    - The paper does not say which generators voted; common.yaml has our reading.
    - The paper's ranks count its own other rows too, and are not those of the final leaderboard.
  rows:
    EN SS+Vote:
      cell: {pool: en, ranker: {vote: {cut_at_target: true}}}
      oracle: selection
      values: [.9973, .9678, .8643, .5182, .9973, .9973, .9973, .3833, .6219, .7372]
    EN Vote:
      cell: {pool: en, ranker: {vote: {cut_at_target: true}}}
      values: [.2761, .1635, .1183, .0707, .3780, .4021, .4182, .1313, .1930, .2117]
      rank: 29
    EN Ranking:
      cell: {pool: en, ranker: {ranking: {cut_at_target: true}}}
      values: [.3619, .2573, .2056, .1271, .6541, .7667, .8418, .1152, .2091, .2788]
      rank: 24
      stand_ins: &ngrams wordfreq's n-grams stand in for those of the paper's corpora.
    ES SS+Vote:
      cell: {pool: es, ranker: {vote: {cut_at_target: true}}}
      oracle: selection
      values: [.8641, .7083, .5103, .2649, .8641, .8641, .8641, .9097, .4211, .5244]
      notes: The published Accuracy@1 of .9097 exceeds its own @2; .3097 is meant.
    ES Vote:
      cell: {pool: es, ranker: {vote: {cut_at_target: true}}}
      values: [.3097, .1826, .1327, .0779, .5000, .5923, .6358, .1467, .2092, .2391]
      rank: 9
    ES Ranking:
      cell: {pool: es, ranker: {ranking: {cut_at_target: true}}}
      values: [.1983, .1265, .0979, .0695, .4184, .5570, .7282, .0652, .1114, .1657]
      rank: 18
      stand_ins: *ngrams
    ES Ranking CL:
      cell: {pool: es, ranker: {cross_lingual_ranking: {cut_at_target: true}}}
      values: [.2201, .1416, .1122, .0745, .4646, .6086, .7581, .0407, .0896, .1331]
      rank: 15
      stand_ins: *ngrams
    PT SS+Vote:
      cell: {pool: pt, ranker: {vote: {cut_at_target: true}}}
      oracle: selection
      values: [.8957, .7103, .5235, .2737, .8957, .8957, .8957, .3101, .4786, .5401]
    PT Vote:
      cell: {pool: pt, ranker: {vote: {cut_at_target: true}}}
      values: [.3689, .1983, .1344, .0766, .5240, .5641, .6096, .1737, .2433, .2673]
      rank: 3
    PT Ranking:
      cell: {pool: pt, ranker: {ranking: {cut_at_target: true}}}
      values: [.2058, .1470, .1103, .0726, .4786, .6016, .7673, .0641, .1203, .1898]
      rank: 16
      stand_ins: *ngrams
    PT Ranking CL:
      cell: {pool: pt, ranker: {cross_lingual_ranking: {cut_at_target: true}}}
      values: [.2245, .1478, .1143, .0769, .4705, .6096, .8021, .0614, .1310, .1925]
      rank: 11
      stand_ins: *ngrams
