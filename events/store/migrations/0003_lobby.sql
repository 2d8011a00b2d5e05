-- How far each read model has followed the ledger, and the first of them: the lists of games.

CREATE TABLE read_models (
    name     text PRIMARY KEY,
    position bigint NOT NULL DEFAULT 0  -- of the next leaf to apply
);

CREATE TABLE lobby (
    game        text COLLATE "C" PRIMARY KEY,
    position    bigint NOT NULL UNIQUE,  -- of its creation in the ledger
    status      text NOT NULL,
    bot_to_move boolean NOT NULL,
    listing     bytea NOT NULL
) WITH (fillfactor = 70);
CREATE INDEX lobby_by_status ON lobby (status, position);
CREATE INDEX lobby_bots_to_move ON lobby (position) WHERE bot_to_move;

-- A game's players and, while it is open, its creator and guests.
CREATE TABLE lobby_people (
    position bigint NOT NULL,
    player   text COLLATE "C" NOT NULL,
    status   text NOT NULL,
    PRIMARY KEY (position, player)
);
CREATE INDEX lobby_people_by_player ON lobby_people (player, position);
CREATE INDEX lobby_people_by_status ON lobby_people (player, status, position);
