# RCML's two submissions, and the task's baseline.
name: rcml-table1
include: generator.yaml

paired:
  - ranker: {rcml: {grammar: [true, false]}}
  - model: google-bert/bert-large-uncased-whole-word-masking
    context: lsbert
    filter: [[whole_words, other_stems, {first: {count: 50}}, common, with_vector]]
    ranker:
      lsbert: {loss_model: google-bert/bert-large-uncased-whole-word-masking@main, synonyms: true, drop_harder: true}

# For LSBert's cosine, BERT's input embeddings do better than spaCy's vectors in lsbert_choices.yaml.
stand_ins:
  cc.en.300: google-bert/bert-large-uncased

published:
  source: Aleksandrova and Brochu Dufour (2022), RCML at TSAR-2022, Table 1, with the leaderboard's digits
  tolerance: 0.0028  # One instance in 373.
  metrics: official
  rows:
    RCML run 2:
      cell: {ranker: {rcml: {grammar: false}}}
      values: [.5442, .3823, .2961, .1887, .8310, .8927, .9436, .2359, .3941, .4664]
      rank: 6
      stand_ins: &classifier >-
        The CEFR classifier learns from WordNet's model-labelled senses, a stand-in for the English Vocabulary Profile.
    RCML run 1:
      cell: {ranker: rcml}
      values: [.5415, .3716, .2850, .1799, .8016, .8847, .9115, .2466, .3887, .4691]
      rank: 7
      stand_ins:
        - *classifier
        - lexgrid's own tagger stands in for spaCy.
    LSBert:
      cell: {context: lsbert}
      values: [.5978, .4079, .2957, .1755, .8230, .8766, .9463, .3029, .4450, .5308]
      rank: 5
      stand_ins:
        - wordfreq's list stands in for SUBTLEX, and LibreOffice's thesaurus for PPDB.
  notes: The paper's formula would put an ungrammatical word first. Such words are dropped, which fits the submissions.
  leads: {row: RCML run 2, over: LSBert, metrics: 27}
