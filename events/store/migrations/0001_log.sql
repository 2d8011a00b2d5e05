-- The log of events, and what is written together with each append.

CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE EXCEPTION 'the table % is append-only: % is refused', TG_TABLE_NAME, TG_OP;
END
$$;

-- Bytes, because jsonb would reorder keys and change the hash.
CREATE TABLE events (
    stream    text COLLATE "C" NOT NULL,
    seq       integer NOT NULL CHECK (seq > 0),
    body      bytea NOT NULL,  -- the canonical bytes of the public event
    opened    bytea,           -- the canonical bytes behind its seal
    signature bytea,           -- on an append's last event: the receipt's key id and signature
    PRIMARY KEY (stream, seq)
);

-- Each stream's head, which appends compare and set.
CREATE TABLE streams (
    id       text COLLATE "C" PRIMARY KEY,
    kind     text NOT NULL,
    seq      integer NOT NULL,
    hash     bytea NOT NULL,
    deadline timestamptz
);
CREATE INDEX streams_by_deadline ON streams (deadline) WHERE deadline IS NOT NULL;

-- Appends that are not yet in the ledger. `arrival` sorts them, but is never a cursor:
-- a lower value can commit after a higher one.
CREATE TABLE outbox (
    arrival bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    stream  text COLLATE "C" NOT NULL,
    first   integer NOT NULL,
    seq     integer NOT NULL,
    hash    bytea NOT NULL
) WITH (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 10000);

CREATE TABLE ledger (
    position bigint PRIMARY KEY CHECK (position >= 0),
    stream   text COLLATE "C" NOT NULL,
    first    integer NOT NULL,
    seq      integer NOT NULL,
    hash     bytea NOT NULL,
    nodes    bytea NOT NULL,  -- the Merkle hash of each complete subtree that ends here, smallest first
    UNIQUE (stream, seq)
);

CREATE TABLE keys (
    number      integer PRIMARY KEY,
    key         text NOT NULL UNIQUE,  -- a C2SP verifier key
    added       timestamptz NOT NULL DEFAULT now(),
    endorsement text                   -- a note in which the key before vouches for this one
);

-- Statement triggers, because row triggers miss TRUNCATE; ALWAYS, so that a replica role cannot skip them.
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON events
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON ledger
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON keys
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();
ALTER TABLE events ENABLE ALWAYS TRIGGER append_only;
ALTER TABLE ledger ENABLE ALWAYS TRIGGER append_only;
ALTER TABLE keys ENABLE ALWAYS TRIGGER append_only;
