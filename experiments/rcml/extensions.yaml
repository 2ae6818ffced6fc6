# What the paper names as a fault and as future work: words that the sentence already has, and a reader's level.
name: rcml-extensions
include: generator.yaml

grid:
  ranker:
    - {rcml: {repetition: [0, 100]}}
    - {rcml: {max_level: [A2, B1, B2]}}
