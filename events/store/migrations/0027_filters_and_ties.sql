-- Lists of games are filtered by ruleset and by tournament.

ALTER TABLE lobby ADD COLUMN ruleset text COLLATE "C", ADD COLUMN tournament text COLLATE "C";
UPDATE lobby SET (ruleset, tournament) = (
    SELECT game ->> 'ruleset', game -> 'tournament' ->> 'stream'
    FROM (SELECT convert_from(listing, 'UTF8')::json AS game) AS decoded);
CREATE INDEX lobby_by_ruleset ON lobby (ruleset, status, position);
CREATE INDEX lobby_by_tournament ON lobby (tournament, position) WHERE tournament IS NOT NULL;

-- A game's format says how its ties are rated.

ALTER TABLE rated_games ADD COLUMN format integer NOT NULL DEFAULT 1;
-- The bytes are searched and not parsed, so that a damaged event does not stop the upgrade.
UPDATE rated_games SET format = 2 FROM events
WHERE stream = game AND seq = 1 AND position('"format":2'::bytea IN body) > 0;

-- Those that were rated by the rule of format 1 are rated again in the background, as after a ruling.
INSERT INTO reratings (ruleset, ledger_size, kept_from, rate_from)
SELECT ruleset, shown, shown, min(position)
FROM rated_games,
     least((SELECT position FROM read_models WHERE name = 'ratings'), (SELECT min(ledger_size) FROM reratings)) AS shown
WHERE format = 2 AND cardinality(ranks) > greatest(2, (SELECT count(DISTINCT place) FROM unnest(ranks) AS place))
GROUP BY ruleset, shown
ON CONFLICT (ruleset) DO UPDATE SET rate_from = least(reratings.rate_from, excluded.rate_from);

-- Part of the read model of profiles: the final scores that `profile_plays` lacks, since their player laid no tile.

CREATE TABLE profile_playless (
    game    text COLLATE "C" NOT NULL,
    player  text COLLATE "C" NOT NULL,
    ruleset text COLLATE "C" NOT NULL,
    score   integer NOT NULL,
    PRIMARY KEY (game, player)
);
CREATE INDEX profile_playless_by_score ON profile_playless (player, ruleset, score);
INSERT INTO profile_playless
SELECT game, seated.player, ruleset, (listed -> 'scores' ->> (seat::integer - 1))::integer
FROM lobby, LATERAL (SELECT convert_from(listing, 'UTF8')::jsonb AS listed OFFSET 0) AS decoded,
     jsonb_array_elements_text(listed -> 'players') WITH ORDINALITY AS seated (player, seat)
WHERE status = 'ended' AND seated.player NOT LIKE 'bot-%'
  AND listed -> 'ruling' ->> 'outcome' IS DISTINCT FROM 'void'
  AND NOT EXISTS (SELECT FROM profile_plays WHERE game = lobby.game AND player = seated.player COLLATE "C");
