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

-- 1 once the draft has been on offer. Until then, any characters under its name are another world's.
ALTER TABLE drafts ADD COLUMN offered BIGINT NOT NULL DEFAULT 0;
UPDATE drafts SET offered = 1 WHERE published <> 0 OR name IN (SELECT name FROM realms);

-- 1 from when an admin withdraws the draft until an admin publishes or approves it.
ALTER TABLE drafts ADD COLUMN held BIGINT NOT NULL DEFAULT 0;

-- SQL's lower() knows only ASCII on SQLite, so names are compared by names.Shape. The store fills in older rows as it opens.
ALTER TABLE bests ADD COLUMN name_shape TEXT NOT NULL DEFAULT '';
CREATE INDEX bests_unshaped ON bests (name) WHERE name_shape = '';
DROP INDEX bests_by_name;
CREATE INDEX bests_by_name ON bests (board, party, name_shape, score DESC);

-- What each character has gained and lost. Only the node that runs the realm writes it, along with the character.
CREATE TABLE character_history (
    hero   BIGINT NOT NULL,
    realm  TEXT NOT NULL,
    number BIGINT NOT NULL,
    at     BIGINT NOT NULL,
    record BYTEA NOT NULL,
    PRIMARY KEY (hero, realm, number)
);
CREATE INDEX character_history_by_time ON character_history (at);

-- The hero who held each thing last. A rollback returns a thing only to them, so deleting a row can double nothing.
CREATE TABLE thing_holders (
    realm  TEXT NOT NULL,
    thing  BIGINT NOT NULL,
    hero   BIGINT NOT NULL,
    name   TEXT NOT NULL,
    number BIGINT NOT NULL, -- of the entry in that hero's history
    at     BIGINT NOT NULL,
    PRIMARY KEY (realm, thing)
);
CREATE INDEX thing_holders_by_hero ON thing_holders (hero, realm, number);
CREATE INDEX thing_holders_by_time ON thing_holders (at);

-- The ids of the areas that a builder may change, parted by spaces. A star stands for the whole realm, which is what
-- every builder of an earlier format could change.
ALTER TABLE draft_builders ADD COLUMN areas TEXT NOT NULL DEFAULT '*';

-- The latest revision that published or submitted only some areas, or 0.
ALTER TABLE drafts ADD COLUMN partial_revision BIGINT NOT NULL DEFAULT 0;

-- For a realm that was adopted from a folder, the key under which its characters and rooms are stored. Otherwise empty.
ALTER TABLE drafts ADD COLUMN adopted_key TEXT NOT NULL DEFAULT '';

-- What a hero's deaths have earned. It is spent like banked gold.
ALTER TABLE totals ADD COLUMN salvage BIGINT NOT NULL DEFAULT 0;

-- A copy of each score that a character has on its realm's boards. Only the node that runs the realm writes it, along with the character.
CREATE TABLE standings (
    hero  BIGINT NOT NULL,
    realm TEXT NOT NULL,
    board TEXT NOT NULL,
    name  TEXT NOT NULL,
    score BIGINT NOT NULL,
    week  BIGINT NOT NULL, -- 0 unless the board is weekly
    since BIGINT NOT NULL,
    PRIMARY KEY (hero, realm, board)
);
CREATE INDEX standings_ranked ON standings (realm, board, week DESC, score DESC, since);

-- The store reads the levels and the finished quests of older characters as it opens, and then deletes this.
INSERT INTO counters (name, value) SELECT 'deeds unread', 1 WHERE EXISTS (SELECT 1 FROM characters);
