-- +goose Up

-- SQL's lower() knows only ASCII on SQLite, so names are compared by names.Shape. The store fills in older rows as it opens.
ALTER TABLE bests ADD COLUMN name_shape TEXT NOT NULL DEFAULT '';
CREATE INDEX bests_unshaped ON bests (name) WHERE name_shape = '';
DROP INDEX bests_by_name;
CREATE INDEX bests_by_name ON bests (board, party, name_shape, score DESC);
