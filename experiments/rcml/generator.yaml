# RCML's generator: XLNet+emb, without the forms of the target, to 20 words.
include: common.yaml

grid:
  model: xlnet/xlnet-large-cased
  context: injection
  filter: [[other_lemmas, {first: {count: 20}}]]
