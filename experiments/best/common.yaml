# What the three best systems share. It is included, and not run by itself.
features:
  causal:
    likelihood:
      model: HuggingFaceTB/SmolLM2-1.7B-Instruct
      text: "{en=Sentence|es=Oración|pt=Frase}: {sentence}\n\
        {en=Simpler synonyms of|es=Sinónimos más sencillos de|pt=Sinônimos mais simples de} \"{target}\"
        {en=in this sentence|es=en esta oración|pt=nesta frase}: {mask}"
      examples: examples/{language}.tsv
      shots: 7
      window: 12
      add: answer_end
  in_context: {sentence_similarity: &encoder {embedder: sentence-transformers/paraphrase-multilingual-mpnet-base-v2}}
  alone: {word_similarity: *encoder}
  wordnet: {thesaurus: {thesaurus: "omw-{language}"}}

pools:
  english:
    - model:
        - lexicon: {model: answerdotai/ModernBERT-base, pieces: 2, window: 12}
        - lexicon: {model: FacebookAI/roberta-base, pieces: 2, window: 12}
        - lexicon: {model: FacebookAI/roberta-base, pieces: 2, window: 8, template: "{before}{mask} or {target}{after}"}
        - thesaurus
  spanish:
    - &multilingual
      model:
        - lexicon: {model: FacebookAI/xlm-roberta-large, window: 10}
        - lexicon:
            model: FacebookAI/xlm-roberta-large
            window: 8
            template: "{before}{mask} {en=or|es=o|pt=ou} {target}{after}"
        - thesaurus
        - thesaurus: {thesaurus: "omw-{language}"}
  portuguese:
    - *multilingual
    - model: {thesaurus: {thesaurus: libreoffice-pt-PT}}

grid:
  precision: int8
