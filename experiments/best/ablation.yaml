# The English system without each group of features in turn.
name: best-ablation
include: en.yaml
grid:
  ranker:
    learned:
      train_on: lexmturk+tsar2022-en-trial+mlsp2024-en-trial
      held_out: tsar2022-en-test+tsar2022-es-test+tsar2022-pt-test
      overlap: drop
      without: [generators, frequency, spelling, form, thesaurus, word_similarity+sentence_similarity]
paired:
  - {}
  - {ranker: [reciprocal_rank, borda]}
