-- +goose Up

-- Heroes whom an admin has made builders.
CREATE TABLE builders (
    hero BIGINT PRIMARY KEY
);

-- A realm whose home is the database.
CREATE TABLE drafts (
    id        BIGINT PRIMARY KEY, -- tells it from an earlier one of its name
    name      TEXT NOT NULL UNIQUE,
    owner     BIGINT NOT NULL,
    revision  BIGINT NOT NULL,
    history   BIGINT NOT NULL, -- bytes of its revisions
    published BIGINT NOT NULL, -- the revision that players have, or 0
    submitted BIGINT NOT NULL  -- the one that waits for an admin, or 0
);

-- Its owner too.
CREATE TABLE draft_builders (
    hero  BIGINT NOT NULL,
    draft BIGINT NOT NULL,
    PRIMARY KEY (draft, hero)
);
CREATE INDEX draft_builders_by_hero ON draft_builders (hero);

-- A draft as it now is: each room, monster and so on, as TOML.
CREATE TABLE definitions (
    draft    BIGINT NOT NULL,
    name     TEXT NOT NULL,   -- "room village/hall"
    place    BIGINT NOT NULL, -- its order in the files
    revision BIGINT NOT NULL, -- that last changed it
    hero     BIGINT NOT NULL, -- who did
    body     TEXT NOT NULL,
    PRIMARY KEY (draft, name)
);

CREATE TABLE revisions (
    draft   BIGINT NOT NULL,
    number  BIGINT NOT NULL,
    hero    BIGINT NOT NULL,
    author  TEXT NOT NULL,
    made    BIGINT NOT NULL,
    summary TEXT NOT NULL,
    settled BIGINT NOT NULL, -- 1 if undo passes over it
    pushed  BIGINT NOT NULL,
    size    BIGINT NOT NULL,
    PRIMARY KEY (draft, number)
);

-- An empty body is a definition that is not there.
CREATE TABLE revision_parts (
    draft    BIGINT NOT NULL,
    number   BIGINT NOT NULL,
    name     TEXT NOT NULL,
    place    BIGINT NOT NULL,
    old_body TEXT NOT NULL,
    new_body TEXT NOT NULL,
    PRIMARY KEY (draft, number, name)
);

-- The realm files of a draft's published and submitted revisions.
CREATE TABLE editions (
    draft    BIGINT NOT NULL,
    revision BIGINT NOT NULL,
    file     TEXT NOT NULL,
    body     TEXT NOT NULL,
    PRIMARY KEY (draft, revision, file)
);

-- The last error of each script of a published draft.
CREATE TABLE script_faults (
    draft BIGINT NOT NULL,
    thing TEXT NOT NULL,
    seen  BIGINT NOT NULL,
    words TEXT NOT NULL,
    PRIMARY KEY (draft, thing)
);
