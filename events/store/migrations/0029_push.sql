-- How a player's mail and pushes are worded. With no row, it is in English and UTC.
CREATE TABLE player_languages (
    player    text COLLATE "C" PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    language  text NOT NULL,
    time_zone text NOT NULL
);

-- The key by which push services know this site.
CREATE TABLE push_keys (
    signing_key text PRIMARY KEY,  -- the public half of the key under which it is encrypted
    encrypted   bytea NOT NULL
);

CREATE TABLE push_subscriptions (
    id         text COLLATE "C" PRIMARY KEY,
    token      bytea NOT NULL UNIQUE REFERENCES tokens ON DELETE CASCADE,  -- that made it
    player     text COLLATE "C" NOT NULL REFERENCES players ON DELETE CASCADE,
    endpoint   text COLLATE "C" NOT NULL UNIQUE,
    public_key bytea NOT NULL,  -- the browser's
    secret     bytea NOT NULL,
    site       text,            -- the public origin of the page that made it
    wanted     text[] NOT NULL, -- the kinds of notice to push
    since      text COLLATE "C" NOT NULL,
    held_until text COLLATE "C",            -- while a server is sending to it, or after a failure
    failures   integer NOT NULL DEFAULT 0   -- since a push was last accepted
);
CREATE INDEX push_subscriptions_by_player ON push_subscriptions (player);

-- A push is worded as it is sent, so this holds no name or text.
CREATE TABLE pushes (
    subscription text COLLATE "C" NOT NULL REFERENCES push_subscriptions ON DELETE CASCADE,
    id           text COLLATE "C" NOT NULL,
    kind         text NOT NULL,
    game         text COLLATE "C",  -- of a reminder
    at           text COLLATE "C" NOT NULL,  -- of its notice
    queued       text COLLATE "C" NOT NULL,
    waiting      boolean NOT NULL DEFAULT true,  -- until it has been sent, or refused for good
    PRIMARY KEY (subscription, id)
);
CREATE INDEX pushes_waiting ON pushes (subscription) WHERE waiting;

-- Notices before this position of the ledger have been considered for push.
CREATE TABLE push_cursor (position bigint NOT NULL);
INSERT INTO push_cursor SELECT (SELECT count(*) FROM ledger) + (SELECT count(*) FROM outbox);

ALTER TABLE direct_notices ADD unpushed boolean NOT NULL DEFAULT false;  -- until it is considered for push
ALTER TABLE direct_notices ALTER unpushed SET DEFAULT true;
CREATE INDEX direct_notices_unpushed ON direct_notices (player) WHERE unpushed;

-- When to look again at a running game for someone who wants pushes, unless it moves on first.
CREATE TABLE push_reminders (
    player text COLLATE "C" NOT NULL REFERENCES players ON DELETE CASCADE,
    game   text COLLATE "C" NOT NULL,
    seq    integer NOT NULL,
    turn   integer,           -- if it was the player's
    moved  text COLLATE "C",  -- when a turn of theirs was last found to be over
    due    text COLLATE "C",
    PRIMARY KEY (player, game)
);
