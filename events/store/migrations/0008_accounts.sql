-- Primary data of accounts. All that is about a player goes when the player's row does.
-- A time that is text is an instant of the server's clock, as events spell it.

ALTER TABLE tokens ADD COLUMN client text NOT NULL DEFAULT '';  -- the User-Agent that signed in

CREATE TABLE sign_up_invitations (
    hash    bytea PRIMARY KEY,
    uses    integer NOT NULL CHECK (uses >= 0),  -- that are left
    expires timestamptz NOT NULL
);

CREATE TABLE addresses (
    player      text COLLATE "C" PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    address     text,                              -- null until one is confirmed
    confirmed   text COLLATE "C",
    pending     text,                              -- waits for its link to be followed
    wanted      text[] NOT NULL,                   -- the kinds of notice to mail
    unsubscribe text COLLATE "C" NOT NULL UNIQUE   -- a token that can do nothing else
);
CREATE INDEX addresses_by_address ON addresses (lower(address));

-- The links in mail that confirm an address or reset a password.
CREATE TABLE account_links (
    hash    bytea PRIMARY KEY,
    player  text COLLATE "C" NOT NULL REFERENCES players ON DELETE CASCADE,
    purpose text NOT NULL,
    address text NOT NULL,  -- to which it was sent
    expires text COLLATE "C" NOT NULL
);
CREATE INDEX account_links_by_player ON account_links (player);
