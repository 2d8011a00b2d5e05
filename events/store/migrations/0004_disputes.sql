-- The arbiters' queue, and the servers' note of when they were up.

CREATE TABLE disputes (
    position bigint PRIMARY KEY,  -- of its opening in the ledger
    game     text COLLATE "C" NOT NULL,
    dispute  integer NOT NULL,
    seat     integer NOT NULL,
    kind     text NOT NULL,
    opened   text NOT NULL,
    status   text NOT NULL,
    ruled_by text[] NOT NULL,
    UNIQUE (game, dispute)
);
CREATE INDEX disputes_by_status ON disputes (status, position);

-- Primary data: a row for each unbroken spell in which some server could write to the database.
-- `until` changes all the time, so it has no index.
CREATE TABLE uptime (
    since timestamptz PRIMARY KEY,
    until timestamptz NOT NULL
);
