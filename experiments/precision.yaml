# What each precision of a CPU does to the scores. bf16 needs a processor that has it.
name: precision
grid:
  dataset: tsar2022-en-test
  model: [google-bert/bert-base-uncased, FacebookAI/roberta-base, FacebookAI/roberta-large]
  context: copy
  filter: cental
  precision: [fp32, bf16, int8]
