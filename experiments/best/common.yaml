# What the three best systems share. It is included, and not run by itself.
candidates: 30

pools:
  english:
    - model: {lexicon: {model: FacebookAI/roberta-large, pieces: 2}}
    - model:
        lexicon:
          model: FacebookAI/roberta-large
          pieces: 2
          template:
            - "{before}{target} or {mask}{after}"
            - "{before}{mask} or {target}{after}"
            - "{before}{mask}{after}"
    - model: thesaurus
  multilingual:
    - model: {lexicon: {model: FacebookAI/xlm-roberta-large}}
    - model:
        lexicon:
          model: FacebookAI/xlm-roberta-large
          template:
            - "{before}{target} {en=or|es=o|pt=ou} {mask}{after}"
            - "{before}{mask} {en=or|es=o|pt=ou} {target}{after}"
    - model: thesaurus

grid:
  precision: int8
  filter: [[other_lemmas, in_dictionary]]
