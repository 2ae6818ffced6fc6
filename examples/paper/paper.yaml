# The experiments, tables and figures of paper.tex. The Makefile beside it makes the PDF.
name: example-paper

paired:
  # What does it take to show a masked model the word that it is to replace?
  - dataset: tsar2022-en-test
    model: [google-bert/bert-base-uncased, FacebookAI/roberta-base]
    context: [none, sentence_pair]
  - dataset: [tsar2022-en-test, tsar2022-es-test, tsar2022-pt-test]
    model: FacebookAI/xlm-roberta-base
    context: [none, copy, sentence_pair]
  # The whole pipeline, and then without each of its parts. The weights are equal, and were not tuned.
  - &pipeline
    dataset: tsar2022-en-test
    model: FacebookAI/roberta-base
    context: [sentence_pair, none]
    filter: [[other_lemmas, in_dictionary]]
    ranker: {weighted: {weights: {score: 1, thesaurus: 1, frequency: 1}}}
  - <<: *pipeline
    context: sentence_pair
    filter: [other_lemmas, in_dictionary]
  - <<: *pipeline
    context: sentence_pair
    ranker:
      - {weighted: {weights: {thesaurus: 1, frequency: 1}}}
      - {weighted: {weights: {score: 1, frequency: 1}}}
      - {weighted: {weights: {score: 1, thesaurus: 1}}}

style:
  percent: true
  digits: 3
  rounding: nearest
  label:
    tsar2022-en-test: the English test set
    none: Mask only
    other_lemmas: lemma filter
    in_dictionary: dictionary filter
    score: model's score

tables:
  main:
    dataset: tsar2022-en-test
    systems:
      TSAR-2022:
        UniHD (GPT-3): UniHD 2
        MANTIS: MANTIS 1
        LSBert baseline: LSBert-baseline 1
        TUNER baseline: TUNER-baseline 1
      Mask only:
        BERT: &bert_alone model=*/bert-base-uncased,context=none
        RoBERTa: &roberta_alone model=*/roberta-base,context=none,ranker=model_order
      Sentence pair:
        BERT + pair: &bert_pair model=*/bert-base-uncased,context=sentence_pair
        RoBERTa + pair: &roberta_pair model=*/roberta-base,context=sentence_pair,ranker=model_order
        Pipeline: &full >-
          context=sentence_pair,filter=other_lemmas+in_dictionary,ranker.weights.score=1,ranker.weights.thesaurus=1,
          ranker.weights.frequency=1
    leaderboard: official
    baseline: RoBERTa + pair
    second_best: true
    two_column: true
    caption: "{suggested}"
  languages:
    where: {model: FacebookAI/xlm-roberta-base}
    rows: context
    columns: language
    metrics: ACC@1
    mean: macro
    baseline: context=copy
    label: {en: EN, es: ES, pt: PT}
    caption: ACC@1 of XLM-R base in percent, on the three test sets. In the macro mean, each language counts equally.
  ablation:
    where: {ranker: weighted*}
    ablation: *full
    metrics: [ACC@1, MAP@3]
    label: {Full system: Pipeline}
    caption: The pipeline without each of its parts, in percent. In parentheses is the change.

plots:
  recall:
    kind: k
    dataset: tsar2022-en-test
    systems: &compared
      Pipeline: *full
      RoBERTa + pair: *roberta_pair
      BERT + pair: *bert_pair
      RoBERTa: *roberta_alone
      BERT: *bert_alone
    caption: The share of English instances with a gold word among the first K answers.
  bounds:
    kind: bounds
    dataset: tsar2022-en-test
    systems: *compared
    caption: "{suggested}"
