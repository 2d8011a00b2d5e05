-- The read model `player_keys`: a row for each key that has signed in a player's name.
CREATE TABLE player_keys (
    player     text COLLATE "C" NOT NULL REFERENCES players ON DELETE CASCADE,
    key        text COLLATE "C" NOT NULL,
    first_used text COLLATE "C" NOT NULL,
    last_used  text COLLATE "C" NOT NULL,
    count      integer NOT NULL,
    game       text COLLATE "C",  -- These four say where it was first used.
    tournament text COLLATE "C",
    seq        integer NOT NULL,
    position   bigint NOT NULL,
    PRIMARY KEY (player, key)
);
CREATE INDEX player_keys_in_order ON player_keys (player, position);

-- An append that ends a game can also be a key's first use, and its player is told of both.
ALTER TABLE notices DROP CONSTRAINT notices_pkey, ADD PRIMARY KEY (player, position, id);

INSERT INTO notice_kinds
SELECT 'new_key', (SELECT count(*) FROM ledger) + (SELECT count(*) FROM outbox);

-- Whoever wants any mail wants to hear that someone may be playing in their name.
UPDATE addresses SET wanted = wanted || '{new_key}' WHERE wanted <> '{}';

-- Primary data: the stamps that came with a statement. They count once an event holds the statement's
-- hash, and they go with its text if that event is refused or its author is erased.
CREATE TABLE dispute_stamps (
    statement text COLLATE "C" NOT NULL REFERENCES texts ON DELETE CASCADE,
    number    integer NOT NULL,
    stamp     bytea NOT NULL,  -- JSON, as in a record
    PRIMARY KEY (statement, number)
);
