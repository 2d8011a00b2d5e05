-- What a site keeps as a log that others witness.

-- A row outlives the setting that named its witness, since old cosignatures and stamps stay good.
CREATE TABLE witnesses (
    number  integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    key     text NOT NULL UNIQUE,                -- a C2SP verifier key
    due     timestamptz NOT NULL DEFAULT now(),  -- No server sends to it before then.
    unsure  boolean NOT NULL DEFAULT true,       -- It is to be asked even if the ledger has not grown.
    trouble text
);

-- The checkpoint is not stored, since the ledger gives it again from its size.
CREATE TABLE cosignatures (
    witness   integer NOT NULL REFERENCES witnesses,
    size      bigint NOT NULL CHECK (size > 0),
    at        text COLLATE "C" NOT NULL,
    signature bytea NOT NULL,  -- the key's id, the time and the signature proper
    PRIMARY KEY (witness, size)
);
