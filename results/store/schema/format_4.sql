-- After this script, format_4.cpp gives the cells that are already here their settings.

-- The digest that each of a cell's inputs had, by the input's name, and the digest that the name has in its experiment's
-- last finished cell.
ALTER TABLE cell_meanings RENAME TO cell_inputs;
ALTER TABLE current_meanings RENAME TO current_inputs;

-- 'masked_model', 'lists', 'generator' or 'pool'. It is '' for an imported run.
ALTER TABLE cells ADD COLUMN source TEXT NOT NULL DEFAULT '';

-- A component with its parameters, once for all the cells that have it.
CREATE TABLE components (
  id INTEGER PRIMARY KEY,
  key TEXT NOT NULL UNIQUE,  -- A digest of its rows.
  component TEXT NOT NULL
);

CREATE TABLE component_settings (
  component INTEGER NOT NULL REFERENCES components,
  place INTEGER NOT NULL,  -- From 1.
  name TEXT NOT NULL,  -- Dotted for a parameter inside another.
  type TEXT NOT NULL,  -- 'boolean', 'integer', 'real' or 'text'.
  value NOT NULL,
  text TEXT,  -- As the experiment has it. NULL where that is the value itself.
  is_default INTEGER NOT NULL,
  PRIMARY KEY (component, place)
) WITHOUT ROWID;

CREATE TABLE cell_components (
  cell INTEGER NOT NULL REFERENCES cells,
  axis TEXT NOT NULL,
  place INTEGER NOT NULL,  -- In its chain, from 1.
  component INTEGER NOT NULL REFERENCES components,
  name TEXT NOT NULL,  -- '' unless the user has named it.
  PRIMARY KEY (cell, axis, place)
) WITHOUT ROWID;

-- The words that a ranker scored, once for all the runs that scored the same.
CREATE TABLE word_lists (
  id INTEGER PRIMARY KEY,
  key TEXT NOT NULL UNIQUE  -- A digest of its rows.
);

CREATE TABLE word_list_rows (
  list INTEGER NOT NULL REFERENCES word_lists,
  instance INTEGER NOT NULL,
  words TEXT NOT NULL,  -- JSON
  PRIMARY KEY (list, instance)
);

-- A feature on one dataset.
CREATE TABLE feature_keys (
  id INTEGER PRIMARY KEY,
  key TEXT NOT NULL UNIQUE
);

CREATE TABLE feature_values (
  feature INTEGER NOT NULL REFERENCES feature_keys,
  instance INTEGER NOT NULL,
  word TEXT NOT NULL,
  numbers TEXT NOT NULL,  -- JSON: a number or null for each of the feature's columns.
  PRIMARY KEY (feature, instance, word)
) WITHOUT ROWID;

-- A row here means that feature_values has the feature's values for all the words of the list.
CREATE TABLE result_features (
  result INTEGER NOT NULL REFERENCES results,
  place INTEGER NOT NULL,  -- From 1.
  feature INTEGER NOT NULL REFERENCES feature_keys,
  list INTEGER NOT NULL REFERENCES word_lists,
  columns TEXT NOT NULL,  -- JSON: what this run calls them.
  PRIMARY KEY (result, place)
) WITHOUT ROWID;
CREATE INDEX result_features_by_feature ON result_features (feature, list);

UPDATE cells SET source = CASE
  WHEN context IN ('pool', 'lists') THEN context
  WHEN configuration ->> '$.generators[0].model.input' GLOB 'generator *' THEN 'generator'
  ELSE 'masked_model' END
WHERE model <> '';

-- A generator's context label was 'none', and is now 'generator'. The label is also part of the cell's point, and of the
-- name under which the digest of its generators is kept.
CREATE TEMP TABLE relabelled AS
SELECT id AS cell, experiment, point AS old_point,
       json_array(dataset, model, 'generator', filter, ranker, post_filter, candidates, stand_ins, precision) AS new_point,
       model || ' with none (' || stand_ins || ')' AS old_name, model || ' with generator (' || stand_ins || ')' AS new_name
FROM cells WHERE source = 'generator';
UPDATE cells SET context = 'generator', point = new_point FROM relabelled r WHERE r.cell = cells.id;
UPDATE grid_points AS g SET point = new_point FROM relabelled r WHERE (r.experiment, old_point) = (g.experiment, g.point);
UPDATE cell_inputs AS i SET name = new_name FROM relabelled r WHERE (r.cell, old_name) = (i.cell, i.name);
UPDATE current_inputs AS i SET name = new_name FROM relabelled r WHERE (r.experiment, old_name) = (i.experiment, i.name);
DROP TABLE relabelled;

-- Format 2 did not record which rows a ranker had learnt from. An empty digest says so.
UPDATE cells SET configuration = json_insert(configuration, '$.training_rows', '')
WHERE json_type(configuration, '$.ranker.parameters."learned trees"') IS NOT NULL;
