# The three best systems, each without its parts, and others' real outputs. `lexgrid paper` makes the tables of
# docs/best.md from it. A test holds the whole systems to those of en.yaml, es.yaml and pt.yaml.
name: best-ablation
include: common.yaml

paired:
  - dataset: tsar2022-en-test
    pool: english
    candidates: 40
    filter:
      - [target_form, other_lemmas, in_dictionary,
         &unlike {threshold: {feature: "spelling: overlap with the target", most: 0.8}}]
    ranker:
      - - &english_lists
          weighted:
            name: English lists
            standardize: false
            weights: {share: 68.2, frequency: 0.584, "spelling: letters": -0.146, "form: the pool's inflection": 2.48,
                      "thesaurus: synonyms shared with the target": 1.32, "thesaurus: listed under the leaders": 8.23}
        - weighted:
            name: English causal
            standardize: false
            top: 16
            weights: {causal: 0.366, "in_context: of the word in it": 2.24, "alone: to the target": 1.22, share: 7.47,
                      frequency: 0.456, "spelling: letters": -0.166, "spelling: already in the sentence": -0.634,
                      "form: the pool's inflection": 1.85, "thesaurus: listed under the leaders": 1.05}
      - [*english_lists, &causal_alone {weighted: {name: Likelihood, weights: {causal: 1}, top: 16}}]
      - *english_lists
      - reciprocal_rank
  - &spanish
    dataset: tsar2022-es-test
    pool: spanish
    candidates: 60
    filter: [[target_form, other_lemmas, *unlike]]
    ranker:
      - - &lists
          weighted:
            name: Romance lists
            standardize: false
            weights: {share: 65.7, frequency: 0.105, "spelling: letters": 0.0702,
                      "spelling: ending shared with the target": 0.0554, "form: the target's category": 0.586,
                      "thesaurus: synonyms shared with the target": 1.1, "thesaurus: listed under the leaders": 7.95,
                      "wordnet: listed under the leaders": 9.39}
        - &similarity
          weighted:
            name: Romance similarity
            standardize: false
            top: 40
            weights: {"in_context: of the text": -3.87, "in_context: of the word in it": 8.72,
                      "alone: to the leaders": 1.44, place: -0.0579, share: 20.3,
                      "spelling: overlap with the target": -0.553,
                      "thesaurus: synonyms shared with the target": -0.0585,
                      "thesaurus: listed under the leaders": 0.281}
        - weighted:
            name: Romance causal
            standardize: false
            top: 16
            weights: {causal: 0.168, "in_context: of the text": -4.63, "in_context: of the word in it": 5.31,
                      "alone: to the leaders": 0.267, place: -0.101, share: 6.77, frequency: -0.0293,
                      "spelling: overlap with the target": -0.424, "spelling: already in the sentence": -0.202,
                      "thesaurus: synonyms shared with the target": 0.677}
      - [*lists, *similarity, *causal_alone]
      - [*lists, *similarity]
      - *lists
      - reciprocal_rank
  - {<<: *spanish, dataset: tsar2022-pt-test, pool: portuguese}
  - dataset: tsar2022-en-test
    model:
      - lists: tsar2022-en-gpt4o
      - lists: tsar2022-en-gemma2-2b
      - lists: tsar2022-en-unihd
  - dataset: tsar2022-es-test
    model:
      - lists: tsar2022-es-gpt4o
      - lists: tsar2022-es-gemma2-2b
      - lists: tsar2022-es-unihd
  - dataset: tsar2022-pt-test
    model:
      - lists: tsar2022-pt-gpt4o
      - lists: tsar2022-pt-gemma2-2b
      - lists: tsar2022-pt-unihd

style:
  label: {en: English, es: Spanish, pt: Portuguese}

tables:
  scores:
    where: {ranker: "*causal"}
    rows: language
    metrics: official
    intervals: true
  others:
    systems:
      lexgrid: &whole ranker=*causal
      GPT-4o: model=*gpt4o
      Gemma 2 2B: model=*gemma2-2b
      UniHD: model=*unihd
    columns: language
    metrics: [ACC@1, MAP@3]
    baseline: lexgrid
    differences: true
  ablation:
    systems:
      The whole system: *whole
      Likelihood alone in the last step: ranker=Likelihood
      Lists and similarity: ranker=*similarity,ranker!=*causal,ranker!=Likelihood
      Lists: &first_step ranker=*lists,ranker!=*similarity,ranker!=*causal,ranker!=Likelihood
      Reciprocal ranks: ranker=reciprocal_rank
    columns: language
    metrics: [ACC@1, MAP@3]
    baseline: The whole system

# The other variants are left out, since they find their features cached and would seem too fast.
plots:
  cost_en: &cost
    kind: time
    dataset: tsar2022-en-test
    systems: {The whole system: *whole, Lists: *first_step}
  cost_es: {<<: *cost, dataset: tsar2022-es-test}
  cost_pt: {<<: *cost, dataset: tsar2022-pt-test}
