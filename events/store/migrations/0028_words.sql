-- Primary data: the words that players have asked for, and who has said no. A yes is an event.
CREATE TABLE word_requests (
    game          text COLLATE "C" NOT NULL,
    word          text COLLATE "C" NOT NULL,  -- in capitals, as on the board
    player        text COLLATE "C" NOT NULL REFERENCES players ON DELETE CASCADE,
    dictionary    text COLLATE "C" NOT NULL,
    in_tournament boolean NOT NULL,
    at            text COLLATE "C" NOT NULL,
    allowed       boolean NOT NULL DEFAULT false,  -- set just after the event
    PRIMARY KEY (game, word, player)
);
CREATE INDEX word_requests_by_player ON word_requests (player);

CREATE TABLE word_declines (
    game    text COLLATE "C" NOT NULL,
    word    text COLLATE "C" NOT NULL,
    player  text COLLATE "C" NOT NULL REFERENCES players ON DELETE CASCADE,
    role    text NOT NULL,
    at      text COLLATE "C" NOT NULL,
    PRIMARY KEY (game, word, player)
);
CREATE INDEX word_declines_by_player ON word_declines (player);

CREATE VIEW answered_requests AS
SELECT *, ARRAY(SELECT DISTINCT role FROM word_declines
                WHERE (game, word) = (asked.game, asked.word) AND player <> asked.player
                ORDER BY role DESC) AS declined_by
FROM word_requests AS asked;

-- Primary data: an operator's changes to a dictionary, in order. They hold for whatever list it has.
CREATE TABLE amended_words (
    dictionary text COLLATE "C" NOT NULL,
    position   integer NOT NULL,
    amendment  integer NOT NULL,  -- the same for all that one command changed
    at         text COLLATE "C" NOT NULL,
    word       text COLLATE "C" NOT NULL,
    added      boolean NOT NULL,
    forms      text[] NOT NULL,
    gloss      text,
    reason     text,
    PRIMARY KEY (dictionary, position)
);

-- The list that the changes up to an amendment make of another. A new base gets its row when first needed.
CREATE TABLE amended_lists (
    dictionary text COLLATE "C" NOT NULL,
    amendment  integer NOT NULL,
    base       text COLLATE "C" NOT NULL,
    hash       text COLLATE "C" NOT NULL REFERENCES word_lists,
    PRIMARY KEY (dictionary, amendment, base)
);

INSERT INTO notice_kinds SELECT 'word_request', (SELECT count(*) FROM ledger) + (SELECT count(*) FROM outbox);

UPDATE addresses SET wanted = wanted || '{word_request}' WHERE wanted && '{your_turn, dispute_opened}';
