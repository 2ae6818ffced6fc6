# What each of the three features adds: none, each alone, each left out, and all.
name: rcml-ablation
include: generator.yaml

grid:
  ranker: {rcml: {grammar: [false, true], meaning: [0, 1], simplicity: [0, 2]}}

tables:
  ablation:
    rows: [ranker.grammar, ranker.meaning, ranker.simplicity]
    metrics: [ACC@1, MAP@3, MAP@10, Potential@3, Accuracy@1@top1]
    baseline: ranker.grammar=false,ranker.meaning=0,ranker.simplicity=0
    label: {ranker.grammar: grammar, ranker.meaning: meaning, ranker.simplicity: simplicity}
