-- +goose Up

-- Each row is one part of a realm that heroes or scripts have changed: a room with its monsters,
-- the flags of a room or an item, or a timer. Only the node that runs the realm writes it.
CREATE TABLE realm_records (
    realm  TEXT NOT NULL,
    name   TEXT NOT NULL,
    record BYTEA NOT NULL,
    PRIMARY KEY (realm, name)
);

-- Format 4 kept all of that in one value, which the realm splits up when it is next opened.
-- A realm that still has a node was not stopped cleanly. Its value is older than its characters, and would double their things.
INSERT INTO realm_records (realm, name, record)
SELECT name, 'format4', fixtures FROM realms WHERE node = 0 AND length(fixtures) > 0;

ALTER TABLE realms DROP COLUMN fixtures;
