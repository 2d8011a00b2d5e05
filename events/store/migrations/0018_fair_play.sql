-- What has been counted of each player's finished games, for the arbiters. Any row can be computed again.

CREATE TABLE fair_play (
    player     text COLLATE "C" NOT NULL REFERENCES players ON DELETE CASCADE,
    game       text COLLATE "C" NOT NULL,
    ruleset    text COLLATE "C" NOT NULL,
    dictionary text COLLATE "C" NOT NULL,
    -- The fields of a Tally.
    turns      integer NOT NULL,
    best       integer NOT NULL,
    words      integer NOT NULL,
    rare       integer NOT NULL,
    hits       integer NOT NULL,
    expected   double precision NOT NULL,
    variance   double precision NOT NULL,
    PRIMARY KEY (player, game)
);
