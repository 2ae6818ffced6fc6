# The submitted runs, with each of their ten words given the target's form or dropped.
name: cental-table5
include: submitted.yaml
grid:
  post_filter: [[first, inflect]]

published:
  source: Wilkens et al. (2022), CENTAL at TSAR-2022, Table 5
  tolerance: 0.0028  # One instance in 368, the smallest test set.
  metrics: official
  notes:
    - The paper does not say which generators voted; common.yaml has our reading.
  rows:
    EN Vote:
      cell: {pool: en, ranker: {vote: {cut_at_target: true}}}
      values: [.2815, .1650, .1204, .0708, .3753, .3994, .4128, .1367, .1930, .2117]
      stand_ins: &tagger lexgrid's own tagger stands in for Stanza.
    EN Ranking:
      cell: {pool: en, ranker: {ranking: {cut_at_target: true}}}
      values: [.3646, .2622, .2084, .1267, .6541, .7640, .8257, .1152, .2091, .2815]
      stand_ins: [*tagger, &ngrams wordfreq's n-grams stand in for those of the paper's corpora.]
    ES Vote:
      cell: {pool: es, ranker: {vote: {cut_at_target: true}}}
      values: [.3179, .1911, .1389, .0815, .5135, .6086, .6603, .1467, .2119, .2500]
      stand_ins: *tagger
    ES Ranking:
      cell: {pool: es, ranker: {ranking: {cut_at_target: true}}}
      values: [.2201, .1394, .1061, .0741, .4510, .5788, .7527, .0760, .1222, .1820]
      stand_ins: [*tagger, *ngrams]
    ES Ranking CL:
      cell: {pool: es, ranker: {cross_lingual_ranking: {cut_at_target: true}}}
      values: [.2282, .1493, .1180, .0780, .4864, .6304, .7826, .0489, .1005, .1467]
      stand_ins: [*tagger, *ngrams]
    PT Vote:
      cell: {pool: pt, ranker: {vote: {cut_at_target: true}}}
      values: [.3877, .2039, .1401, .0792, .5427, .5775, .6229, .1818, .2540, .2754]
      stand_ins: *tagger
    PT Ranking:
      cell: {pool: pt, ranker: {ranking: {cut_at_target: true}}}
      values: [.2192, .1552, .1175, .0758, .4946, .6256, .7807, .0721, .1336, .2058]
      stand_ins: [*tagger, *ngrams]
    PT Ranking CL:
      cell: {pool: pt, ranker: {cross_lingual_ranking: {cut_at_target: true}}}
      values: [.2326, .1555, .1206, .0799, .4973, .6417, .8155, .0721, .1470, .2112]
      stand_ins: [*tagger, *ngrams]
