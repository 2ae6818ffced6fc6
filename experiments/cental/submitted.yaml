# The eight submitted runs, which Tables 2, 4 and 5 share.
name: cental-submitted
include: common.yaml
grid:
  ranker:
    - {vote: {cut_at_target: true}}
    - {ranking: {cut_at_target: true}}
    - {cross_lingual_ranking: {cut_at_target: true}}
paired:
  - {dataset: tsar2022-en-test, pool: en}
  - {dataset: tsar2022-es-test, pool: es}
  - {dataset: tsar2022-pt-test, pool: pt}
exclude:
  - {pool: en, ranker: {cross_lingual_ranking: {cut_at_target: true}}}
