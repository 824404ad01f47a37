-- +goose Up

-- Which node runs each realm that has been played.
CREATE TABLE realms (
    name     TEXT PRIMARY KEY,
    node     BIGINT NOT NULL, -- 0 if none does
    fixtures BYTEA NOT NULL   -- floors and doors, as the last clean stop left them; a crash empties it
);

-- A hero in a realm. Only the node that runs the realm writes it.
CREATE TABLE characters (
    hero   BIGINT NOT NULL,
    realm  TEXT NOT NULL,
    saved  BIGINT NOT NULL,
    record BYTEA NOT NULL,
    PRIMARY KEY (hero, realm)
);

-- Apart from the character, so that a step writes one room and not all that have been seen.
CREATE TABLE seen_rooms (
    hero  BIGINT NOT NULL,
    realm TEXT NOT NULL,
    room  BIGINT NOT NULL,
    PRIMARY KEY (hero, realm, room)
);
