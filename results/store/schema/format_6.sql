-- Shorter forms of what most of a sweep's database holds. Rows of earlier formats are valid as they are.

-- In a trace's two lists of candidates, a number may stand for the word at that place of `words`, from 0. It is a whole
-- word and has the scores named here. Their values follow one another in `scores`, as little-endian doubles.
ALTER TABLE result_rows ADD COLUMN score_names TEXT;  -- JSON
ALTER TABLE result_rows ADD COLUMN scores BLOB;

-- JSON. Unless it is NULL, `by_instance` holds places in this list, from 0.
ALTER TABLE instance_values ADD COLUMN distinct_values TEXT;
