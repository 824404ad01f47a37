-- The same text runs on SQLite and PostgreSQL. Times are milliseconds since 1970.

-- +goose Up

-- A lasting hero. A guest has runs and totals under an ID, but no row here.
CREATE TABLE heroes (
    id         BIGINT PRIMARY KEY,
    name       TEXT NOT NULL,
    name_key   TEXT NOT NULL UNIQUE,
    name_shape TEXT NOT NULL UNIQUE,
    password   TEXT NOT NULL,
    admin      BIGINT NOT NULL,
    settings   TEXT NOT NULL,
    created    BIGINT NOT NULL
);

CREATE TABLE hero_keys (
    fingerprint TEXT NOT NULL,
    hero        BIGINT NOT NULL,
    used        BIGINT NOT NULL,
    PRIMARY KEY (fingerprint, hero)
);
CREATE INDEX hero_keys_by_hero ON hero_keys (hero);

CREATE TABLE totals (
    hero    BIGINT PRIMARY KEY,
    gold    BIGINT NOT NULL,
    runs    BIGINT NOT NULL,
    escapes BIGINT NOT NULL,
    deaths  BIGINT NOT NULL
);

CREATE TABLE runs (
    id     BIGINT PRIMARY KEY,
    hero   BIGINT NOT NULL,
    tape   BIGINT NOT NULL UNIQUE,
    ended  BIGINT NOT NULL,
    news   BIGINT NOT NULL, -- 1 a feat, 2 a grave
    unseen BIGINT NOT NULL, -- ended while its hero was away
    record TEXT NOT NULL
);
CREATE INDEX runs_by_hero ON runs (hero, id);
CREATE INDEX runs_in_news ON runs (news, id) WHERE news > 0;
CREATE INDEX runs_unseen ON runs (hero) WHERE unseen = 1;

-- Each hero's one line on each board, so that a board never reads runs.
CREATE TABLE bests (
    board    TEXT NOT NULL,
    party    BIGINT NOT NULL,
    hero     BIGINT NOT NULL,
    name     TEXT NOT NULL,
    score    BIGINT NOT NULL,
    tiebreak BIGINT NOT NULL,
    run      BIGINT NOT NULL,
    PRIMARY KEY (hero, board, party)
);
CREATE INDEX bests_ranked ON bests (board, party, score DESC, tiebreak DESC, run);

-- Who has had a day's ranked try: a hero's ID, or a key's fingerprint.
CREATE TABLE tries (
    day TEXT NOT NULL,
    who TEXT NOT NULL,
    PRIMARY KEY (day, who)
);

-- A running server. Only one that is still listed may write to the journal.
CREATE TABLE nodes (
    id    BIGINT PRIMARY KEY,
    batch BIGINT NOT NULL -- the last that it committed
);

CREATE TABLE zones (
    id       BIGINT PRIMARY KEY,
    node     BIGINT NOT NULL, -- 0 while it is parked
    rules    BIGINT NOT NULL, -- the version under which its steps were played
    wake     BIGINT NOT NULL, -- when a parked zone is next due
    saved    BIGINT NOT NULL,
    snapshot BYTEA NOT NULL
);
CREATE INDEX zones_by_node ON zones (node, wake);

-- What has changed a zone since its snapshot.
CREATE TABLE steps (
    zone  BIGINT NOT NULL,
    batch BIGINT NOT NULL,
    steps BYTEA NOT NULL,
    PRIMARY KEY (zone, batch)
);

-- The run that each hero is in. It changes in the transaction that records a
-- run's end, so a hero who is not here has nothing left to resume or bank.
CREATE TABLE places (
    hero BIGINT PRIMARY KEY,
    zone BIGINT NOT NULL,
    tape BIGINT NOT NULL
);
CREATE INDEX places_by_zone ON places (zone);

-- What a hero saw during a run, in parts.
CREATE TABLE tapes (
    tape   BIGINT NOT NULL,
    start  BIGINT NOT NULL,
    run    BIGINT NOT NULL, -- 0 until it ends
    events BYTEA NOT NULL,
    PRIMARY KEY (tape, start)
);
CREATE INDEX tapes_by_run ON tapes (run);

CREATE TABLE counters (
    name  TEXT PRIMARY KEY,
    value BIGINT NOT NULL
);
INSERT INTO counters (name, value) VALUES ('run', 0), ('audit', 0);

CREATE TABLE secrets (
    name  TEXT PRIMARY KEY,
    value BYTEA NOT NULL
);

-- Bans, mutes and invitations.
CREATE TABLE rulings (
    kind    TEXT NOT NULL,
    subject TEXT NOT NULL,
    label   TEXT NOT NULL,
    until   BIGINT NOT NULL, -- 0 is for good
    PRIMARY KEY (kind, subject)
);

CREATE TABLE audit (
    id      BIGINT PRIMARY KEY,
    at      BIGINT NOT NULL,
    caller  TEXT NOT NULL,
    command TEXT NOT NULL
);
