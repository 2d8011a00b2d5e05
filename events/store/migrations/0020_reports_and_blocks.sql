-- Primary data: what players have reported, and whom they have blocked.

-- A removed text keeps its row, without its words, so that the stamps that came with it stay.
ALTER TABLE texts ADD COLUMN removed boolean NOT NULL DEFAULT false;

CREATE TABLE reports (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    at         text COLLATE "C" NOT NULL,
    reporter   text COLLATE "C" NOT NULL REFERENCES players ON DELETE CASCADE,
    comment    text NOT NULL,
    about      text NOT NULL,
    player     text COLLATE "C" NOT NULL REFERENCES players ON DELETE CASCADE,
    name       text NOT NULL,     -- the player's, when they were reported
    text       text COLLATE "C",  -- The hash of a reported text. The next three say where it stands.
    game       text COLLATE "C",
    dispute    integer,
    tournament text COLLATE "C",
    outcome    text               -- null while it is open
);
CREATE INDEX reports_by_reporter ON reports (reporter);
CREATE INDEX reports_by_player ON reports (player);
CREATE INDEX reports_open ON reports (id) WHERE outcome IS NULL;

CREATE TABLE blocks (
    blocker text COLLATE "C" NOT NULL REFERENCES players ON DELETE CASCADE,
    blocked text COLLATE "C" NOT NULL REFERENCES players ON DELETE CASCADE,
    since   text COLLATE "C" NOT NULL,
    PRIMARY KEY (blocker, blocked)
);
CREATE INDEX blocks_by_blocked ON blocks (blocked);

-- Its guest has blocked its host; or its host has blocked its guest, who so cannot join the game.
CREATE FUNCTION is_blocked_invitation(notices) RETURNS boolean LANGUAGE sql STABLE AS $$
    SELECT $1.kind IN ('invited', 'tournament_invited') AND EXISTS (
        SELECT FROM blocks, (SELECT convert_from($1.notice, 'UTF8')::json -> 'people' ->> 0 AS host) AS sent
        WHERE (blocker, blocked) = ($1.player, host)
           OR (blocker, blocked) = (host, $1.player) AND $1.kind = 'invited')
$$;

-- The log keeps an invitation for good, so a rebuild would otherwise bring its notice back.
CREATE FUNCTION skip_blocked_invitation() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RETURN CASE WHEN is_blocked_invitation(NEW) THEN NULL ELSE NEW END;
END
$$;
CREATE TRIGGER skip_blocked BEFORE INSERT ON notices
    FOR EACH ROW WHEN (NEW.kind IN ('invited', 'tournament_invited'))
    EXECUTE FUNCTION skip_blocked_invitation();
