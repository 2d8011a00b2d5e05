-- Primary data: the purposes of statements in games of format 1, whose events cannot hold one.
-- A row is written before its event. It names nobody, and outlives an erased text.
CREATE TABLE statement_purposes (
    statement text COLLATE "C" PRIMARY KEY,
    purpose   text NOT NULL
);

-- Primary data: what arbiters have asked the parties. A question decides nothing, so it is no event.
CREATE TABLE dispute_questions (
    game     text COLLATE "C" NOT NULL,
    dispute  integer NOT NULL,
    number   integer NOT NULL,
    after    integer NOT NULL,  -- the game's last `seq` at the time
    at       text NOT NULL,
    arbiter  text COLLATE "C" NOT NULL,
    question text COLLATE "C" NOT NULL,  -- the hash of a free text
    PRIMARY KEY (game, dispute, number)
);

ALTER TABLE disputes ADD opened_by text COLLATE "C";  -- the arbiter, for an arbiter's case
