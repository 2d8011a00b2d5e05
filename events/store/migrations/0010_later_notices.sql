-- Primary data: for each kind of notice that the first release lacked, the first position in the ledger
-- that can cause it. So a rebuild tells nobody of what happened before the upgrade.
CREATE TABLE notice_kinds (
    kind  text PRIMARY KEY,
    since bigint NOT NULL
);

INSERT INTO notice_kinds
SELECT 'deadline_extended', (SELECT count(*) FROM ledger) + (SELECT count(*) FROM outbox);

-- Whoever wants to hear that time is short wants to hear that there is more.
UPDATE addresses SET wanted = wanted || '{deadline_extended}' WHERE 'time_short' = ANY(wanted);
