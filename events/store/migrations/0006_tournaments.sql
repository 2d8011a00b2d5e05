-- The read model of tournaments.

CREATE TABLE tournaments (
    id       text COLLATE "C" PRIMARY KEY,
    position bigint NOT NULL UNIQUE,  -- of its creation in the ledger
    status   text NOT NULL,
    people   text[] NOT NULL,         -- its organiser, entrants and guests
    wake     timestamptz,             -- when a server next has something to do for it
    state    bytea NOT NULL
);
CREATE INDEX tournaments_by_status ON tournaments (status, position);
CREATE INDEX tournaments_by_person ON tournaments USING gin (people);
CREATE INDEX tournaments_by_wake ON tournaments (wake) WHERE wake IS NOT NULL;

CREATE TABLE tournament_games (
    game       text COLLATE "C" PRIMARY KEY,
    tournament text COLLATE "C" NOT NULL,
    progress   bytea NOT NULL
);
CREATE INDEX tournament_games_by_tournament ON tournament_games (tournament);

CREATE TABLE tournament_standings (
    tournament   text COLLATE "C" NOT NULL,
    line         integer NOT NULL,
    player       text COLLATE "C" NOT NULL,
    place        integer NOT NULL,
    half_wins    integer NOT NULL,
    spread       bigint NOT NULL,
    head_to_head integer NOT NULL,
    opposition   integer NOT NULL,
    score        bigint NOT NULL,
    won          integer NOT NULL,
    drawn        integer NOT NULL,
    lost         integer NOT NULL,
    byes         integer NOT NULL,
    walkovers    integer NOT NULL,
    PRIMARY KEY (tournament, line)
);
