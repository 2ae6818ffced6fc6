-- Datasets of lexical substitution. With them, a trace may have a fifth part and a judgement three more, which
-- encoding.cpp describes.

-- JSON: {id, lexelt, lemma, pos, candidates, entries: [[word, votes, labels, is padded], ...]}. It is '' for other datasets.
ALTER TABLE dataset_rows ADD COLUMN item TEXT NOT NULL DEFAULT '';
