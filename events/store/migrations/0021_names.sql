-- Postgres cannot work out how a name looks. A server does so for each row whose edition is older than its own,
-- as is that of every row which an earlier release has written or still writes.
ALTER TABLE players
    ADD automated       boolean NOT NULL DEFAULT false,  -- it has declared itself a bot
    ADD looks           bytea[] NOT NULL DEFAULT '{}',
    ADD looks_in_script bytea[] NOT NULL DEFAULT '{}',
    ADD looks_edition   integer[] NOT NULL DEFAULT '{}';
CREATE INDEX players_by_looks ON players USING gin (looks) WITH (fastupdate = off);
CREATE INDEX players_by_looks_edition ON players (looks_edition);

-- No server remembers looks, so working them out is not announced.
DROP TRIGGER announce ON players;
CREATE TRIGGER announce AFTER UPDATE ON players
    FOR EACH ROW WHEN (OLD.looks_edition = NEW.looks_edition) EXECUTE FUNCTION announce_account_change();
CREATE TRIGGER announce_erasure AFTER DELETE ON players
    FOR EACH ROW EXECUTE FUNCTION announce_account_change();

-- Names that an erasure or a renaming has freed, as hashes.
CREATE TABLE held_names (
    hash            bytea PRIMARY KEY,
    looks           bytea[] NOT NULL,
    looks_in_script bytea[] NOT NULL,
    player          text COLLATE "C" REFERENCES players ON DELETE SET NULL,  -- who may have it back
    expires         text COLLATE "C" NOT NULL
);
CREATE INDEX held_names_by_looks ON held_names USING gin (looks) WITH (fastupdate = off);
CREATE INDEX held_names_by_player ON held_names (player);
CREATE INDEX held_names_by_expiry ON held_names (expires);
