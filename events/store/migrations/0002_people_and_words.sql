-- Primary data beside the log. Events hold only ids and hashes of these rows.

CREATE TABLE players (
    id        text COLLATE "C" PRIMARY KEY,
    name      text NOT NULL,
    folded    text COLLATE "C" NOT NULL UNIQUE,  -- the name without its case and Unicode form
    password  text NOT NULL,                     -- an argon2 hash
    joined    timestamptz NOT NULL DEFAULT now(),
    suspended boolean NOT NULL DEFAULT false
);

CREATE TABLE tokens (
    hash    bytea PRIMARY KEY,
    id      text COLLATE "C" NOT NULL UNIQUE,
    player  text COLLATE "C" NOT NULL REFERENCES players ON DELETE CASCADE,
    created timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX tokens_by_player ON tokens (player);

-- Servers remember tokens and names. However one changes, they are told to forget.
CREATE FUNCTION announce_account_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM pg_notify('vortejo', 'accounts database');
    RETURN NULL;
END
$$;
CREATE TRIGGER announce AFTER UPDATE OR DELETE ON players
    FOR EACH ROW EXECUTE FUNCTION announce_account_change();
CREATE TRIGGER announce AFTER UPDATE OR DELETE ON tokens
    FOR EACH ROW EXECUTE FUNCTION announce_account_change();

CREATE TABLE texts (
    hash   text COLLATE "C" PRIMARY KEY,
    salt   text NOT NULL,
    text   text NOT NULL,
    author text COLLATE "C" REFERENCES players ON DELETE CASCADE
);
CREATE INDEX texts_by_author ON texts (author);

-- Every word list that a game has used or an operator has added.
CREATE TABLE word_lists (
    hash  text COLLATE "C" PRIMARY KEY,
    graph bytea NOT NULL
);

CREATE TABLE dictionaries (
    name     text COLLATE "C" PRIMARY KEY,
    hash     text COLLATE "C" NOT NULL REFERENCES word_lists,
    alphabet text[] NOT NULL,
    tiles    bytea NOT NULL  -- JSON, as in GameCreated
);
