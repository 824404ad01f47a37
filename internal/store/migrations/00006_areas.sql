-- +goose Up

-- The ids of the areas that a builder may change, parted by spaces. A star stands for the whole realm, which is what
-- every builder of an earlier format could change.
ALTER TABLE draft_builders ADD COLUMN areas TEXT NOT NULL DEFAULT '*';

-- The latest revision that published or submitted only some areas, or 0.
ALTER TABLE drafts ADD COLUMN partial_revision BIGINT NOT NULL DEFAULT 0;

-- For a realm that was adopted from a folder, the key under which its characters and rooms are stored. Otherwise empty.
ALTER TABLE drafts ADD COLUMN adopted_key TEXT NOT NULL DEFAULT '';
