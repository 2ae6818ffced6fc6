ALTER TABLE cells ADD COLUMN precision TEXT NOT NULL DEFAULT 'fp32';

-- What the filters before the ranker did, once for all the runs that differ only after them. A result without one has
-- that in its own traces.
CREATE TABLE filterings (
  id INTEGER PRIMARY KEY,
  key TEXT NOT NULL UNIQUE
);

CREATE TABLE filtering_rows (
  filtering INTEGER NOT NULL REFERENCES filterings,
  instance INTEGER NOT NULL,
  filters TEXT NOT NULL,  -- JSON: the first part of a trace.
  PRIMARY KEY (filtering, instance)
);

ALTER TABLE results ADD COLUMN filtering INTEGER REFERENCES filterings;

-- The files of sweeps' workers that have been merged.
CREATE TABLE merged_units (name TEXT PRIMARY KEY) WITHOUT ROWID;

CREATE INDEX invocations_by_time ON invocations (started_at);

-- When the cell that gave the name this digest was asked for, by which a merge tells the later of two.
ALTER TABLE current_meanings ADD COLUMN asked_at TEXT NOT NULL DEFAULT '';
UPDATE current_meanings SET asked_at = last.started_at
FROM (SELECT c.experiment, m.name, m.digest, max(i.started_at) AS started_at
      FROM cells c JOIN cell_meanings m ON m.cell = c.id JOIN invocations i ON i.id = c.invocation
      GROUP BY 1, 2, 3) AS last
WHERE (last.experiment, last.name, last.digest) =
      (current_meanings.experiment, current_meanings.name, current_meanings.digest);
