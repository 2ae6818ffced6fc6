# The official results of the submitted runs.
name: cental-table2
include: submitted.yaml
metrics: ACC@1

published:
  source: Wilkens et al. (2022), CENTAL at TSAR-2022, Table 2
  tolerance: 0.0028  # One instance in 368, the smallest test set.
  metrics: ACC@1
  notes:
    - The paper does not say which generators voted; common.yaml has our reading.
    - The paper's ranks are not all those of the final leaderboard.
  rows:
    EN Vote:
      cell: {pool: en, ranker: {vote: {cut_at_target: true}}}
      values: .2761
      rank: 28
    EN Ranking:
      cell: {pool: en, ranker: {ranking: {cut_at_target: true}}}
      values: .3619
      rank: 23
      stand_ins: &ngrams wordfreq's n-grams stand in for those of the paper's corpora.
    ES Vote:
      cell: {pool: es, ranker: {vote: {cut_at_target: true}}}
      values: .3097
      rank: 8
    ES Ranking:
      cell: {pool: es, ranker: {ranking: {cut_at_target: true}}}
      values: .1983
      rank: 17
      stand_ins: *ngrams
    ES Ranking CL:
      cell: {pool: es, ranker: {cross_lingual_ranking: {cut_at_target: true}}}
      values: .2201
      rank: 14
      stand_ins: *ngrams
    PT Vote:
      cell: {pool: pt, ranker: {vote: {cut_at_target: true}}}
      values: .3689
      rank: 2
    PT Ranking:
      cell: {pool: pt, ranker: {ranking: {cut_at_target: true}}}
      values: .2058
      rank: 15
      stand_ins: *ngrams
    PT Ranking CL:
      cell: {pool: pt, ranker: {cross_lingual_ranking: {cut_at_target: true}}}
      values: .2245
      rank: 10
      stand_ins: *ngrams
