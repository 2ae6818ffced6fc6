# What each of the three features adds: none, each alone, each left out, and all.
name: rcml-ablation
include: generator.yaml

grid:
  ranker: {rcml: {grammar: [false, true], meaning: [0, 1], simplicity: [0, 2]}}
