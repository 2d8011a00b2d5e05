-- The read model `notices`. What has been read and what has been mailed are primary data beside it,
-- so that a rebuild repeats neither.

CREATE TABLE notices (
    player   text COLLATE "C" NOT NULL REFERENCES players ON DELETE CASCADE,
    id       text COLLATE "C" NOT NULL,
    position bigint NOT NULL,  -- of its cause in the ledger
    kind     text NOT NULL,
    at       text COLLATE "C" NOT NULL,
    notice   bytea NOT NULL,   -- JSON
    PRIMARY KEY (player, position),
    UNIQUE (player, id)
);
CREATE INDEX notices_by_position ON notices (position);

CREATE TABLE notices_read (
    player   text COLLATE "C" NOT NULL REFERENCES players ON DELETE CASCADE,
    id       text COLLATE "C" NOT NULL,
    reminder boolean NOT NULL,  -- if so, it is of use only while its turn lasts
    PRIMARY KEY (player, id)
);

-- Notices before this position of the ledger have been considered for mail.
CREATE TABLE mail_cursor (position bigint NOT NULL);
INSERT INTO mail_cursor VALUES (0);

-- When to look again at a running game for someone who wants mail, unless it moves on first.
CREATE TABLE mail_reminders (
    player text COLLATE "C" NOT NULL REFERENCES addresses ON DELETE CASCADE,
    game   text COLLATE "C" NOT NULL,
    seq    integer NOT NULL,
    due    text COLLATE "C",
    PRIMARY KEY (player, game)
);

-- A mail's text is written as it is sent, so this holds no name, address or link.
CREATE TABLE mail (
    player   text COLLATE "C" NOT NULL REFERENCES addresses ON DELETE CASCADE,
    id       text COLLATE "C" NOT NULL,
    kind     text NOT NULL,
    game     text COLLATE "C",  -- of a reminder
    queued   text COLLATE "C" NOT NULL,
    due      text COLLATE "C",  -- null once it has been sent, or refused for good
    attempts integer NOT NULL DEFAULT 0,
    PRIMARY KEY (player, id)
);
CREATE INDEX mail_due ON mail (due) WHERE due IS NOT NULL;
