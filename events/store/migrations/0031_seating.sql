-- Lists of games leave out those that are joined by link while they are open, and can go by when games ended.
-- `disputes_until` is a fixed time after the ending, so it sorts as the ending does.

ALTER TABLE lobby ADD COLUMN unlisted boolean NOT NULL DEFAULT false, ADD COLUMN disputes_until text COLLATE "C";
UPDATE lobby SET disputes_until = convert_from(listing, 'UTF8')::json -> 'ending' ->> 'disputes_until'
WHERE status = 'ended';
CREATE INDEX lobby_by_ending ON lobby (disputes_until, position) WHERE disputes_until IS NOT NULL;

ALTER TABLE lobby_people ADD COLUMN disputes_until text COLLATE "C";
UPDATE lobby_people SET disputes_until = lobby.disputes_until FROM lobby
WHERE lobby.position = lobby_people.position AND lobby.status = 'ended';
CREATE INDEX lobby_people_by_ending ON lobby_people (player, disputes_until, position)
WHERE disputes_until IS NOT NULL;

-- Primary data: the new games whose creators have said that they will join, and have yet to.

CREATE TABLE held_games (
    game  text COLLATE "C" PRIMARY KEY,
    until text COLLATE "C" NOT NULL
);
