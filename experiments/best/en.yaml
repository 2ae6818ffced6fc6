name: best-en
include: common.yaml
grid:
  dataset: tsar2022-en-test
  pool: english
  ranker:
    learned:
      train_on: lexmturk+tsar2022-en-trial+mlsp2024-en-trial
      held_out: tsar2022-en-test+tsar2022-es-test+tsar2022-pt-test
      overlap: drop
