-- What became of a mail, so that the account's page says only what has happened.

ALTER TABLE mail ADD COLUMN refused boolean NOT NULL DEFAULT false;  -- for good, by the relay
ALTER TABLE addresses ADD COLUMN confirmation text COLLATE "C";      -- the id of the last mail for `pending`
