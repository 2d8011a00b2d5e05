-- The analysis of each finished game that someone has asked about. Any row can be computed again.

CREATE TABLE analyses (
    game     text COLLATE "C" PRIMARY KEY,
    analysis bytea NOT NULL  -- JSON, as it is served
);
