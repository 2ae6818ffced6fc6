# What the paper's error analysis tried or proposed without a table: the vote without the cut at the target, its ties
# broken by the classifier, and inflection on each generator's list before the ranker.
name: cental-corrections
include: common.yaml
grid:
  filter: [cental, [cental, inflect]]
  ranker: [vote, vote_with_ties, ranking]
paired:
  - {dataset: tsar2022-en-test, pool: en}
  - {dataset: tsar2022-es-test, pool: es}
  - {dataset: tsar2022-pt-test, pool: pt}
