-- Adds the database attached as `source` to `main`. Rows are matched by their contents, so a second time adds nothing.

-- The commands that are new here count as later than all that are known, in their own order. No clock is compared.
INSERT INTO main.invocations (started_at, command, host, version, git_state, token)
SELECT started_at, command, host, version, git_state, token FROM source.invocations s
WHERE NOT EXISTS (SELECT 1 FROM main.invocations m
                  WHERE (m.token, m.started_at, m.command, m.host, m.version, m.git_state) =
                        (s.token, s.started_at, s.command, s.host, s.version, s.git_state))
GROUP BY 1, 2, 3, 4, 5, 6 ORDER BY min(id);
CREATE TEMP TABLE invocation_ids (theirs INTEGER PRIMARY KEY, ours, started_at);
INSERT INTO invocation_ids SELECT s.id, max(m.id), started_at
FROM source.invocations s JOIN main.invocations m USING (token, started_at, command, host, version, git_state)
GROUP BY s.id;

INSERT OR IGNORE INTO main.datasets SELECT NULL, key, language, size, has_gold, scoring FROM source.datasets;
INSERT INTO main.dataset_rows
SELECT m.id, instance, sentence, target, target_begin, target_end, gold, target_votes, item
FROM source.datasets s JOIN main.datasets m USING (key) CROSS JOIN source.dataset_rows r ON r.dataset = s.id
WHERE NOT EXISTS (SELECT 1 FROM main.dataset_rows WHERE dataset = m.id);

INSERT OR IGNORE INTO main.passes SELECT NULL, key, candidates, device, backend, threads, seconds FROM source.passes;
INSERT INTO main.pass_rows
SELECT m.id, instance, prompt, token_ids, shortened, r.candidates, target_pieces
FROM source.passes s JOIN main.passes m USING (key, candidates) CROSS JOIN source.pass_rows r ON r.pass = s.id
WHERE NOT EXISTS (SELECT 1 FROM main.pass_rows WHERE pass = m.id);

INSERT OR IGNORE INTO main.filterings SELECT NULL, key FROM source.filterings;
INSERT INTO main.filtering_rows
SELECT m.id, instance, filters
FROM source.filterings s JOIN main.filterings m USING (key) CROSS JOIN source.filtering_rows r ON r.filtering = s.id
WHERE NOT EXISTS (SELECT 1 FROM main.filtering_rows WHERE filtering = m.id);

-- A finished run never changes. Theirs is taken where ours is absent or has failed.
INSERT INTO main.results (key, run_id, error)
SELECT key, run_id, coalesce(error, '') FROM source.results WHERE key NOT IN (SELECT key FROM main.results);
CREATE TEMP TABLE result_ids (theirs INTEGER PRIMARY KEY, ours, taken, alike);
INSERT INTO result_ids
SELECT s.id, m.id, s.error IS NULL AND m.error IS NOT NULL,
       m.error IS NOT NULL OR NOT EXISTS (
         SELECT 1 FROM source.judgements a JOIN main.judgements b USING (oracle)
         WHERE a.result = s.id AND b.result = m.id AND a.judgements <> b.judgements)
FROM source.results s JOIN main.results m USING (key);

UPDATE main.results AS m SET
  name = coalesce(m.name, s.name),
  missing_rows = max(m.missing_rows, s.missing_rows),
  unanswered_rows = iif(taken, s.unanswered_rows, m.unanswered_rows),
  error = iif(taken, NULL, m.error),
  dataset = iif(taken, (SELECT b.id FROM source.datasets a JOIN main.datasets b USING (key) WHERE a.id = s.dataset),
                m.dataset),
  filtering = iif(taken, (SELECT b.id FROM source.filterings a JOIN main.filterings b USING (key) WHERE a.id = s.filtering),
                  m.filtering)
FROM result_ids JOIN source.results s ON s.id = theirs WHERE m.id = ours;

INSERT INTO main.result_passes SELECT ours, generator, m.id
FROM result_ids CROSS JOIN source.result_passes g ON g.result = theirs JOIN source.passes s ON s.id = g.pass
JOIN main.passes m USING (key, candidates) WHERE taken;
INSERT INTO main.result_rows SELECT ours, instance, words, trace, score_names, scores
FROM result_ids CROSS JOIN source.result_rows ON result = theirs WHERE taken;
INSERT INTO main.judgements SELECT ours, oracle, judgements
FROM result_ids CROSS JOIN source.judgements ON result = theirs WHERE taken;

CREATE TEMP TABLE taken_features AS
SELECT ours AS result, place, columns, f.feature AS their_feature, k.key AS feature_key, f.list AS their_list,
       l.key AS list_key
FROM result_ids CROSS JOIN source.result_features f ON f.result = theirs
JOIN source.feature_keys k ON k.id = f.feature JOIN source.word_lists l ON l.id = f.list WHERE taken;
INSERT OR IGNORE INTO main.word_lists SELECT NULL, list_key FROM taken_features;
INSERT OR IGNORE INTO main.word_list_rows SELECT m.id, instance, words
FROM (SELECT DISTINCT their_list, list_key FROM taken_features) JOIN main.word_lists m ON m.key = list_key
CROSS JOIN source.word_list_rows ON list = their_list;
INSERT OR IGNORE INTO main.feature_keys SELECT NULL, feature_key FROM taken_features;
INSERT OR IGNORE INTO main.feature_values SELECT m.id, instance, word, numbers
FROM (SELECT DISTINCT their_feature, feature_key FROM taken_features) JOIN main.feature_keys m ON m.key = feature_key
CROSS JOIN source.feature_values ON feature = their_feature;
INSERT INTO main.result_features SELECT result, place, k.id, l.id, columns
FROM taken_features JOIN main.feature_keys k ON k.key = feature_key JOIN main.word_lists l ON l.key = list_key;
DROP TABLE taken_features;

-- They may have stored further metrics.
INSERT OR IGNORE INTO main.means SELECT ours, oracle, metric, value
FROM result_ids CROSS JOIN source.means ON result = theirs WHERE alike;
INSERT OR IGNORE INTO main.instance_values SELECT ours, metric, by_instance, distinct_values
FROM result_ids CROSS JOIN source.instance_values ON result = theirs WHERE alike;
INSERT OR IGNORE INTO main.result_tags SELECT ours, tag FROM result_ids CROSS JOIN source.result_tags ON result = theirs;

INSERT INTO main.result_attempts (result, invocation, ended_at, seconds, error)
SELECT r.ours, i.ours, s.ended_at, s.seconds, s.error
FROM source.result_attempts s JOIN result_ids r ON r.theirs = s.result JOIN invocation_ids i ON i.theirs = s.invocation
WHERE NOT EXISTS (SELECT 1 FROM main.result_attempts m JOIN main.invocations n ON n.id = m.invocation
                  WHERE m.result = r.ours AND (n.started_at, m.ended_at, m.seconds) = (i.started_at, s.ended_at, s.seconds)
                    AND m.error IS s.error)
ORDER BY s.id;
UPDATE main.results AS m
SET error = coalesce((SELECT error FROM main.result_attempts WHERE result = m.id ORDER BY ended_at DESC, id DESC), error)
WHERE error IS NOT NULL AND id IN (SELECT ours FROM result_ids);

INSERT INTO main.cells
SELECT NULL, r.ours, i.ours, place, experiment, dataset, model, context, filter, ranker, candidates, row_limit,
       post_filter, stand_ins, configuration, precision, point, contents, source
FROM source.cells s JOIN result_ids r ON r.theirs = s.result JOIN invocation_ids i ON i.theirs = s.invocation
WHERE true ORDER BY s.id
ON CONFLICT DO UPDATE SET invocation = excluded.invocation, place = excluded.place, contents = excluded.contents
WHERE excluded.invocation > cells.invocation;

INSERT INTO main.grid_points SELECT experiment, point, contents, i.ours, place
FROM source.grid_points s JOIN invocation_ids i ON i.theirs = s.invocation WHERE true
ON CONFLICT DO UPDATE SET contents = excluded.contents, invocation = excluded.invocation, place = excluded.place
WHERE excluded.invocation > grid_points.invocation;

CREATE TEMP TABLE cell_ids AS
SELECT s.id AS theirs, m.id AS ours, m.invocation = i.ours AS is_last_request
FROM source.cells s CROSS JOIN result_ids r ON r.theirs = s.result CROSS JOIN invocation_ids i ON i.theirs = s.invocation
CROSS JOIN main.cells m
  ON (m.experiment, m.dataset, m.model, m.context, m.filter, m.ranker, m.candidates, m.row_limit, m.post_filter,
      m.stand_ins, m.result) =
     (s.experiment, s.dataset, s.model, s.context, s.filter, s.ranker, s.candidates, s.row_limit, s.post_filter,
      s.stand_ins, r.ours);

INSERT OR IGNORE INTO main.cell_inputs SELECT ours, name, digest FROM cell_ids CROSS JOIN source.cell_inputs ON cell = theirs;

-- A cell has the settings, and so the components' names, of the command that asked for it last.
INSERT OR IGNORE INTO main.components SELECT NULL, key, component FROM source.components;
INSERT OR IGNORE INTO main.component_settings SELECT m.id, place, name, type, value, text, is_default
FROM source.components s JOIN main.components m USING (key) CROSS JOIN source.component_settings p ON p.component = s.id;
DELETE FROM main.cell_components WHERE cell IN (SELECT ours FROM cell_ids WHERE is_last_request);
INSERT INTO main.cell_components SELECT ours, axis, place, m.id, name
FROM cell_ids CROSS JOIN source.cell_components l ON l.cell = theirs JOIN source.components s ON s.id = l.component
JOIN main.components m USING (key) WHERE is_last_request;
DROP TABLE cell_ids;

INSERT INTO main.current_inputs SELECT experiment, name, digest, coalesce(i.ours, 0)
FROM source.current_inputs s LEFT JOIN invocation_ids i ON i.theirs = s.invocation WHERE true
ON CONFLICT DO UPDATE SET digest = excluded.digest, invocation = excluded.invocation
WHERE excluded.invocation > current_inputs.invocation;
