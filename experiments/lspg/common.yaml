# What the experiments of Liu et al. (2023), Multilingual Lexical Simplification via Paraphrase Generation, share. It is
# included, and not run by itself.
candidates: 100  # Enough that the filters leave the 20 words that LSPG keeps.

grid:
  model: lspg
  filter: [[lowercase, single_words, {other_stems: {letters: 100}}, {first: {count: 20}}]]
