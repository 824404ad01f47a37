-- +goose Up

ALTER TABLE rulings ADD COLUMN reason TEXT NOT NULL DEFAULT '';

-- A board shows a guest's name once, however many guests have had it.
CREATE INDEX bests_by_name ON bests (board, party, lower(name), score DESC);

-- Rolls that a name has abandoned since its last score on a board.
CREATE TABLE forfeits (
    name  TEXT NOT NULL,
    board TEXT NOT NULL,
    rolls BIGINT NOT NULL,
    PRIMARY KEY (name, board)
);

-- Mail, and tells that wait for a lasting hero.
CREATE TABLE letters (
    id     BIGINT PRIMARY KEY,
    hero   BIGINT NOT NULL,
    sender BIGINT NOT NULL,
    name   TEXT NOT NULL, -- the sender's
    sent   BIGINT NOT NULL,
    tell   BIGINT NOT NULL,
    seen   BIGINT NOT NULL,
    words  TEXT NOT NULL
);
CREATE INDEX letters_by_hero ON letters (hero, id);

-- The latest lines of chat, and reports to the admins.
CREATE TABLE posts (
    kind  TEXT NOT NULL,
    id    BIGINT NOT NULL,
    hero  BIGINT NOT NULL,
    name  TEXT NOT NULL,
    sent  BIGINT NOT NULL,
    words TEXT NOT NULL,
    PRIMARY KEY (kind, id)
);

CREATE TABLE events (
    id     BIGINT PRIMARY KEY,
    title  TEXT NOT NULL,
    game   TEXT NOT NULL,
    seed   BIGINT NOT NULL,
    starts BIGINT NOT NULL,
    ends   BIGINT NOT NULL,
    zone   TEXT NOT NULL,  -- in which its times are told
    told   BIGINT NOT NULL -- the last of its moments that has been announced
);
