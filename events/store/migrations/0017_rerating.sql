-- Part of the read model of ratings. These are empty except while games are rated again after a ruling.

CREATE TABLE reratings (
    ruleset     text COLLATE "C" PRIMARY KEY,
    ledger_size bigint NOT NULL,  -- Readers are shown the ratings of this size. It is the same in every row.
    kept_from   bigint NOT NULL,  -- From this position on, readers are shown `former_history`.
    rate_from   bigint NOT NULL   -- the position of the next game to rate
);

CREATE TABLE former_history (
    ledger_size bigint NOT NULL,
    LIKE rating_history,
    PRIMARY KEY (ledger_size, player, ruleset, position)
);

-- What `ratings` takes over when all is rated again. Someone with no games left loses their rating.
CREATE TABLE coming_ratings (
    LIKE ratings,
    PRIMARY KEY (player, ruleset)
);
