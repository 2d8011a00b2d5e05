-- The read model of leagues.

CREATE TABLE leagues (
    id       text COLLATE "C" PRIMARY KEY,
    position bigint NOT NULL UNIQUE,       -- of its creation in the ledger
    people   text[] NOT NULL,              -- its organisers, guests, and members of any season
    texts    text[] NOT NULL,              -- the hashes of its name and description
    starts   timestamptz,                  -- of its next season
    unformed integer NOT NULL DEFAULT 0,   -- the divisions whose tournaments are still to be created
    state    bytea NOT NULL
);
CREATE INDEX leagues_by_person ON leagues USING gin (people);
CREATE INDEX leagues_by_text ON leagues USING gin (texts);
CREATE INDEX leagues_by_start ON leagues (starts) WHERE starts IS NOT NULL;
CREATE INDEX leagues_unformed ON leagues (id) WHERE unformed > 0;

ALTER TABLE reports ADD COLUMN league text COLLATE "C";  -- where a reported text stands
ALTER TABLE player_keys ADD COLUMN league text COLLATE "C";  -- where a key was first used
