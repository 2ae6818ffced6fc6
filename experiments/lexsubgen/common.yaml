# What the experiments of Arefyev et al. (2020), Always Keep your Target in Mind, share. It is included, and not run by
# itself.
candidates: 100  # Enough for ten lemmas other than the target's.
metrics: [GAP, P@1, P@3, R@10]

# LexSubGen drops BERT's tokens that hold punctuation, and keeps RoBERTa's. DELA's lemmas stand where it asks spaCy which
# words are forms of the target.
paired:
  - model: google-bert/bert-large-cased
    context: {lexsubgen: {as_sentence: true, embeddings: [false, true]}}
    filter: [[whole_words, other_lemmas]]
  - model: FacebookAI/roberta-large
    context: {lexsubgen: {embeddings: [false, true]}}
    filter: other_lemmas
