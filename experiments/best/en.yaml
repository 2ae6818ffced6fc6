# tools/fit_weights.py gave the weights: see docs/best.md.
name: best-en
include: common.yaml
chosen_on: lexmturk
grid:
  dataset: tsar2022-en-test
  pool: english
  candidates: 40
  filter:
    - [target_form, other_lemmas, in_dictionary, {threshold: {feature: "spelling: overlap with the target", most: 0.8}}]
  ranker:
    - - weighted:
          name: English lists
          standardize: false
          weights:
            share: 68.2
            frequency: 0.584
            "spelling: letters": -0.146
            "form: the pool's inflection": 2.48
            "thesaurus: synonyms shared with the target": 1.32
            "thesaurus: listed under the leaders": 8.23
      - weighted:
          name: English causal
          standardize: false
          top: 16
          weights:
            causal: 0.366
            "in_context: of the word in it": 2.24
            "alone: to the target": 1.22
            share: 7.47
            frequency: 0.456
            "spelling: letters": -0.166
            "spelling: already in the sentence": -0.634
            "form: the pool's inflection": 1.85
            "thesaurus: listed under the leaders": 1.05
