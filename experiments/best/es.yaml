name: best-es
include: common.yaml
grid:
  dataset: tsar2022-es-test
  pool: multilingual
  candidates: 60
  ranker:
    learned:
      train_on: lexmturk+tsar2022-es-trial+mlsp2024-es-trial+tsar2022-pt-trial+mlsp2024-pt-trial
      held_out: tsar2022-en-test+tsar2022-es-test+tsar2022-pt-test
      overlap: drop
      own_language: 4
