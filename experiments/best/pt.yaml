name: best-pt
include: es.yaml
grid:
  dataset: tsar2022-pt-test
  pool: portuguese
