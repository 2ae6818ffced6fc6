# spaCy's models, whose word vectors stand in for fastText's. `make vectors` installs them into .toolchain/vectors.
# The catalogue pins the vectors of these versions.
name: lexgrid-vectors
channels:
  - conda-forge
dependencies:
  - python=3.13
  - msgpack-python=1
  - numpy=2
  - spacy-model-en_core_web_lg=3.8.0
  - spacy-model-es_core_news_md=3.8.0
  - spacy-model-pt_core_news_md=3.8.0
