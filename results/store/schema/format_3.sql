-- Tells a command from all others, in any database. Its id is its place in the order in which this one learnt of it.
ALTER TABLE invocations ADD COLUMN token TEXT NOT NULL DEFAULT '';
-- The experiment file, from the database's folder. Empty for a command that was merged in.
ALTER TABLE invocations ADD COLUMN file TEXT NOT NULL DEFAULT '';
CREATE INDEX invocations_by_token ON invocations (token);

ALTER TABLE datasets ADD COLUMN scoring TEXT NOT NULL DEFAULT 'tsar';

ALTER TABLE results ADD COLUMN unanswered_rows INTEGER NOT NULL DEFAULT 0;
UPDATE results SET unanswered_rows =
  (SELECT count(*) FROM dataset_rows d WHERE d.dataset = results.dataset AND d.target_begin IS NULL)
WHERE id IN (SELECT result FROM result_passes);

-- A point is a place in an experiment's grid: a cell's labels, less its number of rows. An imported run has none.
ALTER TABLE cells ADD COLUMN point TEXT;
-- The key of what stood at that point, which is the same for a pilot and for its full run.
ALTER TABLE cells ADD COLUMN contents TEXT NOT NULL DEFAULT '';
UPDATE cells SET point = json_array(dataset, model, context, filter, ranker, post_filter, candidates, stand_ins, precision)
WHERE model <> '';
CREATE INDEX cells_by_point ON cells (experiment, point, contents);

-- What each point was last asked to hold.
CREATE TABLE grid_points (
  experiment TEXT NOT NULL,
  point TEXT NOT NULL,
  contents TEXT,  -- NULL once the grid has lost the point.
  invocation INTEGER NOT NULL REFERENCES invocations,
  place INTEGER NOT NULL,
  PRIMARY KEY (experiment, point)
) WITHOUT ROWID;

-- The cells that are current keep empty contents, as their points have. The others get contents of their own.
UPDATE cells SET contents = r.key FROM results r
WHERE r.id = cells.result AND point IS NOT NULL AND (
  (r.error IS NULL AND EXISTS (
    SELECT 1 FROM cell_meanings m CROSS JOIN current_meanings n ON n.experiment = cells.experiment AND n.name = m.name
    WHERE m.cell = cells.id AND n.digest <> m.digest))
  OR EXISTS (
    SELECT 1 FROM cells later JOIN results s ON s.id = later.result
    WHERE (later.experiment, later.point, later.row_limit) = (cells.experiment, cells.point, cells.row_limit)
      AND later.invocation > cells.invocation AND (r.error IS NOT NULL OR s.error IS NOT NULL)));
INSERT INTO grid_points
SELECT experiment, point, '', invocation, row_number() OVER (PARTITION BY experiment ORDER BY invocation, place)
FROM (SELECT experiment, point, max(invocation) AS invocation, place FROM cells WHERE point IS NOT NULL GROUP BY 1, 2);

ALTER TABLE current_meanings DROP COLUMN asked_at;
ALTER TABLE current_meanings ADD COLUMN invocation INTEGER NOT NULL DEFAULT 0;
UPDATE current_meanings SET invocation = last.invocation
FROM (SELECT c.experiment, m.name, m.digest, max(c.invocation) AS invocation
      FROM cells c JOIN cell_meanings m ON m.cell = c.id GROUP BY 1, 2, 3) AS last
WHERE (last.experiment, last.name, last.digest) =
      (current_meanings.experiment, current_meanings.name, current_meanings.digest);

-- A failed download's message could hold the password of a mirror.
UPDATE results SET error = without_passwords(error) WHERE error LIKE '%://%@%';
UPDATE result_attempts SET error = without_passwords(error) WHERE error LIKE '%://%@%';
UPDATE invocations SET command = without_passwords(command) WHERE command LIKE '%://%@%';
