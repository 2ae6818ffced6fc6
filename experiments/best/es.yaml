# tools/fit_weights.py gave the weights, for Spanish and Portuguese together: see docs/best.md.
name: best-es
include: common.yaml
chosen_on: [tsar2022-es-trial, tsar2022-pt-trial, mlsp2024-es-trial, mlsp2024-pt-trial]
grid:
  dataset: tsar2022-es-test
  pool: spanish
  candidates: 60
  filter:
    - [target_form, other_lemmas, {threshold: {feature: "spelling: overlap with the target", most: 0.8}}]
  ranker:
    - - weighted:
          name: Romance lists
          standardize: false
          weights:
            share: 65.7
            frequency: 0.105
            "spelling: letters": 0.0702
            "spelling: ending shared with the target": 0.0554
            "form: the target's category": 0.586
            "thesaurus: synonyms shared with the target": 1.1
            "thesaurus: listed under the leaders": 7.95
            "wordnet: listed under the leaders": 9.39
      - weighted:
          name: Romance similarity
          standardize: false
          top: 40
          weights:
            "in_context: of the text": -3.87
            "in_context: of the word in it": 8.72
            "alone: to the leaders": 1.44
            place: -0.0579
            share: 20.3
            "spelling: overlap with the target": -0.553
            "thesaurus: synonyms shared with the target": -0.0585
            "thesaurus: listed under the leaders": 0.281
      - weighted:
          name: Romance causal
          standardize: false
          top: 16
          weights:
            causal: 0.168
            "in_context: of the text": -4.63
            "in_context: of the word in it": 5.31
            "alone: to the leaders": 0.267
            place: -0.101
            share: 6.77
            frequency: -0.0293
            "spelling: overlap with the target": -0.424
            "spelling: already in the sentence": -0.202
            "thesaurus: synonyms shared with the target": 0.677
