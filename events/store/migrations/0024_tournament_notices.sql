-- Part of the read model `notices`: each tournament and league as it stood at that model's position.
-- One that has no row is folded from the log when it is next needed.
CREATE TABLE notice_streams (
    id    text COLLATE "C" PRIMARY KEY,
    state bytea NOT NULL  -- JSON
);

INSERT INTO notice_kinds
SELECT kind, (SELECT count(*) FROM ledger) + (SELECT count(*) FROM outbox)
FROM unnest('{invitation_declined, time_given, round_started, tournament_news, league_news,
              entrants_changed, organiser_news}'::text[]) AS kind;

-- Each new kind is mailed to whoever has chosen one that is like it.
UPDATE addresses SET wanted = wanted || '{invitation_declined}' WHERE wanted && '{invited, tournament_invited}';
UPDATE addresses SET wanted = wanted || '{time_given}' WHERE wanted && '{time_short, deadline_extended}';
UPDATE addresses SET wanted = wanted || '{round_started}' WHERE wanted && '{your_turn, tournament_invited}';
UPDATE addresses SET wanted = wanted || '{tournament_news, league_news}'
WHERE wanted && '{game_over, tournament_invited}';
UPDATE addresses SET wanted = wanted || '{entrants_changed, organiser_news}' WHERE 'tournament_invited' = ANY(wanted);

-- A block also keeps out what follows from an invitation or an appointment, whose `host` the notice names.
CREATE OR REPLACE FUNCTION is_blocked_invitation(notices) RETURNS boolean LANGUAGE sql STABLE AS $$
    SELECT $1.kind IN ('invited', 'tournament_invited', 'tournament_news', 'league_news', 'organiser_news') AND EXISTS (
        SELECT FROM blocks, (
            SELECT convert_from($1.notice, 'UTF8')::json
                #>> CASE WHEN $1.kind IN ('invited', 'tournament_invited') THEN '{people,0}' ELSE '{host}' END::text[]
                AS host) AS sent
        WHERE (blocker, blocked) = ($1.player, host)
           OR (blocker, blocked) = (host, $1.player) AND $1.kind = 'invited')
$$;

DROP TRIGGER skip_blocked ON notices;
CREATE TRIGGER skip_blocked BEFORE INSERT ON notices
    FOR EACH ROW WHEN (NEW.kind IN ('invited', 'tournament_invited') OR position('"host":' IN NEW.notice) > 0)
    EXECUTE FUNCTION skip_blocked_invitation();
