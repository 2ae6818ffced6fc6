-- The interface, made again after every migration. A new column goes last.

DROP VIEW IF EXISTS runs;
CREATE VIEW runs AS
SELECT r.run_id, c.experiment, c.dataset, c.model, c.context, c.ranker, c.filter, c.post_filter, c.candidates,
       nullif(c.stand_ins, '') AS stand_ins, d.language, d.size AS instances, c.row_limit > 0 AS partial,
       (c.point IS NULL OR c.contents IS
          (SELECT contents FROM grid_points g WHERE g.experiment = c.experiment AND g.point = c.point))
       AND NOT EXISTS (
         -- A run on more rows takes the place of its pilot, unless it had failed before the pilot was asked for.
         SELECT 1 FROM cells n JOIN results s ON s.id = n.result
         WHERE n.experiment = c.experiment AND n.point = c.point AND n.contents = c.contents AND c.row_limit > 0
           AND (n.row_limit = 0 OR n.row_limit > c.row_limit) AND (s.error IS NULL OR n.invocation > c.invocation)
       ) AND (r.error IS NOT NULL OR NOT EXISTS (
         -- In this order: the other would read all of an experiment's inputs for each of its cells.
         SELECT 1 FROM cell_inputs m CROSS JOIN current_inputs n ON n.experiment = c.experiment AND n.name = m.name
         WHERE m.cell = c.id AND n.digest <> m.digest
       )) AS latest,
       CASE WHEN r.error IS NULL THEN 'finished' ELSE 'failed' END AS status, r.error,
       d.key AS dataset_digest, r.key, c.configuration, c.id AS cell, r.name, r.missing_rows, c.precision,
       r.unanswered_rows, d.scoring
FROM cells c JOIN results r ON r.id = c.result LEFT JOIN datasets d ON d.id = r.dataset;

DROP VIEW IF EXISTS scores;
CREATE VIEW scores AS
SELECT v.run_id, experiment, v.dataset, model, context, ranker, metric, value,
       v.filter, post_filter, candidates, stand_ins, language, instances, partial, latest, dataset_digest, v.name,
       v.missing_rows, precision, v.unanswered_rows, scoring
FROM runs v JOIN results r USING (key) JOIN means m ON m.result = r.id
WHERE m.oracle = '';

DROP VIEW IF EXISTS bounds;
CREATE VIEW bounds AS
SELECT v.run_id, experiment, v.dataset, model, context, ranker, oracle, metric, value,
       v.filter, post_filter, candidates, stand_ins, language, instances, partial, latest, dataset_digest, v.name,
       v.missing_rows, precision, v.unanswered_rows, scoring
FROM runs v JOIN results r USING (key) JOIN means m ON m.result = r.id
WHERE m.oracle <> '';

DROP VIEW IF EXISTS tags;
CREATE VIEW tags AS
SELECT r.run_id, t.tag FROM results r JOIN result_tags t ON t.result = r.id;

DROP VIEW IF EXISTS instance_scores;
CREATE VIEW instance_scores AS
SELECT r.run_id, j.key + 1 AS instance, v.metric,
       CAST(CASE WHEN v.distinct_values IS NULL THEN j.value
                 ELSE json_extract(v.distinct_values, '$[' || j.value || ']') END AS REAL) AS value
FROM results r JOIN instance_values v ON v.result = r.id, json_each(v.by_instance) j;

DROP VIEW IF EXISTS instances;
CREATE VIEW instances AS
SELECT r.run_id, d.instance, d.sentence, d.target, d.gold,
       nullif(d.item, '') ->> 'id' AS id, nullif(d.item, '') ->> 'pos' AS pos
FROM results r JOIN dataset_rows d USING (dataset);

DROP VIEW IF EXISTS predictions;
CREATE VIEW predictions AS
SELECT r.run_id, w.instance, j.key + 1 AS rank, j.value AS word
FROM results r JOIN result_rows w ON w.result = r.id, json_each(w.words) j;

DROP VIEW IF EXISTS rankings;
CREATE VIEW rankings AS
SELECT r.run_id, w.instance, j.key + 1 AS rank, j.value AS word
FROM results r JOIN result_rows w ON w.result = r.id, json_each(w.trace, '$[4].ranking') j;

DROP VIEW IF EXISTS prompts;
CREATE VIEW prompts AS
SELECT r.run_id, g.generator, p.instance, p.prompt, p.token_ids, p.shortened, nullif(p.target_pieces, 0) AS target_pieces
FROM results r JOIN result_passes g ON g.result = r.id JOIN pass_rows p USING (pass);

DROP VIEW IF EXISTS candidates;
CREATE VIEW candidates AS
SELECT r.run_id, g.generator, p.instance, j.key + 1 AS rank, json_extract(j.value, '$[0]') AS word,
       json_extract(j.value, '$[1]') AS whole_word, json_extract(j.value, '$[2].probability') AS probability
FROM results r JOIN result_passes g ON g.result = r.id JOIN pass_rows p USING (pass), json_each(p.candidates) j;

DROP VIEW IF EXISTS generators;
CREATE VIEW generators AS
SELECT r.run_id, g.generator, p.key AS pass_key, p.device, p.backend, p.threads, p.seconds
FROM results r JOIN result_passes g ON g.result = r.id JOIN passes p ON p.id = g.pass;

DROP VIEW IF EXISTS features;
CREATE VIEW features AS
SELECT r.run_id, l.instance, v.word, c.value AS feature, CAST(json_extract(v.numbers, c.fullkey) AS REAL) AS value
FROM results r JOIN result_features f ON f.result = r.id CROSS JOIN word_list_rows l ON l.list = f.list
CROSS JOIN json_each(l.words) w
CROSS JOIN feature_values v ON v.feature = f.feature AND v.instance = l.instance AND v.word = w.value
CROSS JOIN json_each(f.columns) c;

DROP VIEW IF EXISTS attempts;
CREATE VIEW attempts AS
SELECT r.run_id, a.id AS attempt, i.started_at, a.ended_at, a.seconds, a.error, i.host, i.command, i.version, i.git_state
FROM result_attempts a JOIN results r ON r.id = a.result JOIN invocations i ON i.id = a.invocation;
