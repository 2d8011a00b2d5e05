-- What a site keeps as the witness of other logs.

-- A row is never deleted, since a witness must remember how far it has cosigned each origin.
CREATE TABLE witness_logs (
    origin_hash text COLLATE "C" PRIMARY KEY,    -- SHA-256 in hex, by which monitors ask
    origin      text COLLATE "C" NOT NULL,
    key         text,                            -- a C2SP verifier key, or null once the log is removed
    size        numeric(20) NOT NULL DEFAULT 0,  -- It may be up to 2^64, which is too much for bigint.
    checkpoint  text                             -- the latest, with the log's signature and our cosignature
);

CREATE TABLE witness_keys (
    signing_key text PRIMARY KEY,  -- the public half of the key under which it is encrypted
    encrypted   bytea NOT NULL
);
