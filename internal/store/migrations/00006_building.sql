-- +goose Up

-- 1 once the draft has been on offer. Until then, any characters under its name are another world's.
ALTER TABLE drafts ADD COLUMN offered BIGINT NOT NULL DEFAULT 0;
UPDATE drafts SET offered = 1 WHERE published <> 0 OR name IN (SELECT name FROM realms);

-- 1 from when an admin withdraws the draft until an admin publishes or approves it.
ALTER TABLE drafts ADD COLUMN held BIGINT NOT NULL DEFAULT 0;
