-- The tables of format 1. Each later format is a step from the one before, and views.sql is the interface.

CREATE TABLE invocations (
  id INTEGER PRIMARY KEY,
  started_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ')),
  command TEXT NOT NULL,
  host TEXT NOT NULL,
  version TEXT NOT NULL,
  git_state TEXT NOT NULL
);

CREATE TABLE datasets (
  id INTEGER PRIMARY KEY,
  key TEXT NOT NULL UNIQUE,
  language TEXT NOT NULL,
  size INTEGER NOT NULL,
  has_gold INTEGER NOT NULL
);

CREATE TABLE dataset_rows (
  dataset INTEGER NOT NULL REFERENCES datasets,
  instance INTEGER NOT NULL,  -- From 1.
  sentence TEXT NOT NULL,
  target TEXT NOT NULL,
  target_begin INTEGER,  -- In bytes. NULL where the sentence lacks the target.
  target_end INTEGER,
  gold TEXT NOT NULL,  -- JSON: [[word, votes], ...]
  target_votes INTEGER NOT NULL,
  PRIMARY KEY (dataset, instance)
);

CREATE TABLE passes (
  id INTEGER PRIMARY KEY,
  key TEXT NOT NULL,
  candidates INTEGER NOT NULL,
  device TEXT NOT NULL,
  backend TEXT NOT NULL,
  threads INTEGER NOT NULL,
  seconds REAL NOT NULL,
  UNIQUE (key, candidates)
);

CREATE TABLE pass_rows (
  pass INTEGER NOT NULL REFERENCES passes,
  instance INTEGER NOT NULL,
  prompt TEXT NOT NULL,
  token_ids TEXT NOT NULL,  -- JSON
  shortened INTEGER NOT NULL,
  candidates TEXT NOT NULL,  -- JSON: [[word, whole word, {score: value}], ...]
  target_pieces INTEGER NOT NULL,  -- 0 where no model was asked.
  PRIMARY KEY (pass, instance)
);

CREATE TABLE results (
  id INTEGER PRIMARY KEY,
  key TEXT NOT NULL UNIQUE,
  run_id TEXT NOT NULL UNIQUE,
  dataset INTEGER REFERENCES datasets,  -- NULL for a failed run.
  error TEXT,  -- NULL for a finished run.
  name TEXT,
  missing_rows INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE result_tags (
  result INTEGER NOT NULL REFERENCES results,
  tag TEXT NOT NULL,
  PRIMARY KEY (result, tag)
) WITHOUT ROWID;

CREATE TABLE result_passes (
  result INTEGER NOT NULL REFERENCES results,
  generator INTEGER NOT NULL,  -- From 1.
  pass INTEGER NOT NULL REFERENCES passes,
  PRIMARY KEY (result, generator)
) WITHOUT ROWID;

CREATE TABLE result_rows (
  result INTEGER NOT NULL REFERENCES results,
  instance INTEGER NOT NULL,
  words TEXT NOT NULL,  -- JSON
  -- JSON: [filters, ranked, post filters, selected]. A filter is [name, candidates seen, [[list, place, from, to], ...]],
  -- and the other two are lists of candidates.
  trace TEXT NOT NULL,
  PRIMARY KEY (result, instance)
);

-- Any metric follows from these. `oracle` is '' for the run itself.
CREATE TABLE judgements (
  result INTEGER NOT NULL REFERENCES results,
  oracle TEXT NOT NULL,
  judgements TEXT NOT NULL,  -- JSON: [[marks, distinct gold words], ...]. 0 is a miss, 1 a hit, 2 a top hit.
  PRIMARY KEY (result, oracle)
);

CREATE TABLE means (
  result INTEGER NOT NULL REFERENCES results,
  oracle TEXT NOT NULL,
  metric TEXT NOT NULL,
  value REAL NOT NULL,
  PRIMARY KEY (result, oracle, metric)
) WITHOUT ROWID;

CREATE TABLE instance_values (
  result INTEGER NOT NULL REFERENCES results,
  metric TEXT NOT NULL,
  by_instance TEXT NOT NULL,  -- JSON
  PRIMARY KEY (result, metric)
);

CREATE TABLE result_attempts (
  id INTEGER PRIMARY KEY,
  result INTEGER NOT NULL REFERENCES results,
  invocation INTEGER NOT NULL REFERENCES invocations,
  ended_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ')),
  seconds REAL NOT NULL,
  error TEXT
);
CREATE INDEX result_attempts_by_result ON result_attempts (result);

-- The names under which experiments have asked for a result.
CREATE TABLE cells (
  id INTEGER PRIMARY KEY,
  result INTEGER NOT NULL REFERENCES results,
  invocation INTEGER NOT NULL REFERENCES invocations,  -- The last that asked.
  place INTEGER NOT NULL,  -- In its grid.
  experiment TEXT NOT NULL,
  dataset TEXT NOT NULL,
  model TEXT NOT NULL,  -- '' for an imported run, like the three below.
  context TEXT NOT NULL,
  filter TEXT NOT NULL,
  ranker TEXT NOT NULL,
  candidates INTEGER NOT NULL,
  row_limit INTEGER NOT NULL,  -- 0 for the whole dataset.
  post_filter TEXT NOT NULL,
  stand_ins TEXT NOT NULL,  -- '' for none.
  configuration TEXT NOT NULL,  -- JSON
  UNIQUE (experiment, dataset, model, context, filter, ranker, candidates, row_limit, post_filter, stand_ins, result)
);
CREATE INDEX cells_by_result ON cells (result);

-- The digest that each of a cell's names stood for, and the one that it had in its experiment's last finished cell.
CREATE TABLE cell_meanings (
  cell INTEGER NOT NULL REFERENCES cells,
  name TEXT NOT NULL,
  digest TEXT NOT NULL,
  PRIMARY KEY (cell, name)
) WITHOUT ROWID;

CREATE TABLE current_meanings (
  experiment TEXT NOT NULL,
  name TEXT NOT NULL,
  digest TEXT NOT NULL,
  PRIMARY KEY (experiment, name)
) WITHOUT ROWID;

-- A bundle has one row, and any other database none.
CREATE TABLE bundle (
  definitions TEXT NOT NULL  -- JSON: the keys name, metrics, tables and plots of an experiment file.
);
