# A causal model reorders a masked model's first twelve words, in full precision and in int8.
name: likelihood
candidates: 40

features:
  causal:
    likelihood:
      model: HuggingFaceTB/SmolLM2-360M-Instruct
      text: "Sentence: {sentence}\nSimpler synonyms of \"{target}\" in this sentence: {mask}"
      examples: tsar2022-en-trial
      window: 12

grid:
  dataset: lexmturk
  model: answerdotai/ModernBERT-base
  context: copy
  filter: cental
  precision: [fp32, int8]
  ranker: [model_order, {weighted: {name: likelihood, weights: {causal: 1}, top: 12}}]
