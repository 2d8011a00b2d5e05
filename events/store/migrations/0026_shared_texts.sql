-- A tournament that others have entered keeps its name and description when their author is erased.

ALTER TABLE tournaments ADD COLUMN texts text[] NOT NULL DEFAULT '{}';  -- the hashes of those that it would keep
CREATE INDEX tournaments_by_text ON tournaments USING gin (texts);

-- Such a text can still be reported, and then no player is.
ALTER TABLE reports ALTER COLUMN player DROP NOT NULL;
