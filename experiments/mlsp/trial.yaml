# One multilingual model on the ten trial sets of MLSP 2024, with the resources that each language has.
name: mlsp-trial
candidates: 50
metrics: [Accuracy@1@top1, ACC@1, MAP@3, Potential@3]
# The generators and filters were chosen by reading the words that they give for these rows.
chosen_on: [mlsp2024-ca-trial, mlsp2024-de-trial, mlsp2024-en-trial, mlsp2024-es-trial, mlsp2024-fil-trial,
            mlsp2024-fr-trial, mlsp2024-it-trial, mlsp2024-ja-trial, mlsp2024-pt-trial, mlsp2024-si-trial]

pools:
  # The model chooses among the language's commonest words, which keeps out word pieces and other languages.
  listed:
    - model: &lexicon {lexicon: {model: FacebookAI/xlm-roberta-base, pieces: 1, words: 20000}}
  listed_and_synonyms:
    - model: *lexicon
    - model: thesaurus
  # Sinhala has no list of words, so the model's own vocabulary serves.
  vocabulary:
    - {model: FacebookAI/xlm-roberta-base, context: sentence_pair}

grid:
  precision: int8
  ranker:
    - &fusion {reciprocal_rank: {name: Fusion, k: 1}}
    - - *fusion
      - weighted:
          name: Similarity
          weights: {place: -1, word_similarity: 1, sentence_similarity: 1}
          top: 20

paired:
  - dataset: [mlsp2024-ca-trial, mlsp2024-en-trial, mlsp2024-es-trial, mlsp2024-fr-trial, mlsp2024-it-trial,
              mlsp2024-pt-trial]
    pool: listed_and_synonyms
    filter: {other_stems: {letters: 6}}
  - dataset: [mlsp2024-de-trial, mlsp2024-fil-trial, mlsp2024-ja-trial]
    pool: listed
    filter: [[same_script, not_target_prefix]]
  - dataset: mlsp2024-si-trial
    pool: vocabulary
    filter: [[whole_words, same_script, not_target_prefix]]

tables:
  languages:
    rows: ranker
    columns: language
    metrics: ACC@1
    mean: pooled
    label: {pooled mean: All}
