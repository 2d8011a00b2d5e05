-- Primary data: the notices that no event causes, and that a rebuild could therefore not make again.
CREATE TABLE direct_notices (
    player   text COLLATE "C" NOT NULL REFERENCES players ON DELETE CASCADE,
    id       text COLLATE "C" NOT NULL,
    position bigint NOT NULL,   -- that the next append was to get in the ledger
    number   integer NOT NULL,  -- orders a player's notices at one position
    kind     text NOT NULL,
    at       text COLLATE "C" NOT NULL,
    notice   bytea NOT NULL,    -- JSON
    urgent   boolean NOT NULL,  -- if so, it is mailed whatever the player has chosen
    fresh    boolean NOT NULL DEFAULT true,  -- until it has been considered for mail
    PRIMARY KEY (player, id)
);
CREATE INDEX direct_notices_in_order ON direct_notices (player, position, number);
CREATE INDEX direct_notices_fresh ON direct_notices (player) WHERE fresh;

CREATE VIEW all_notices AS
SELECT player, id, position, kind, notice FROM notices
UNION ALL SELECT player, id, position, kind, notice FROM direct_notices;

INSERT INTO notice_kinds
SELECT kind, (SELECT count(*) FROM ledger) + (SELECT count(*) FROM outbox)
FROM unnest('{case_opened, dispute_answered, dispute_appealed, dispute_withdrawn, question_asked, moderation}'::text[])
    AS kind;

-- Whoever wants to hear how a dispute begins or ends wants to hear how it goes on.
UPDATE addresses
SET wanted = wanted || '{case_opened, dispute_answered, dispute_appealed, dispute_withdrawn, question_asked}'
WHERE wanted && '{dispute_opened, dispute_ruled}';

UPDATE addresses SET wanted = wanted || '{moderation}' WHERE wanted <> '{}';

-- A stored notice of a dispute gains the fields that a rebuild would give it, from its append's last event.
-- That is searched as text, so that a damaged event cannot stop the upgrade.
UPDATE notices
SET notice = substr(notice, 1, length(notice) - 1) || convert_to(concat(
    ',' || substring(encode(body, 'escape') FROM '"dispute":\d{1,4}'),
    ',"by":' || substring(encode(body, 'escape') FROM '"arbiter":("[\w-]+")'),
    '}'), 'UTF8')
FROM ledger JOIN events USING (stream, seq)
WHERE ledger.position = notices.position AND notices.kind IN ('dispute_opened', 'dispute_ruled');
