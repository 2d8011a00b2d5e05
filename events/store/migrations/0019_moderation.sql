-- Primary data of moderation.

CREATE TABLE moderators (
    player text COLLATE "C" PRIMARY KEY REFERENCES players ON DELETE CASCADE
);

-- Like an event, an entry knows people by id alone, and outlasts their accounts.
CREATE TABLE moderation_log (
    entry     bigserial PRIMARY KEY,
    at        text COLLATE "C" NOT NULL,
    moderator text COLLATE "C",  -- null for the operator
    act       text NOT NULL,
    target    text COLLATE "C",
    places    integer,           -- the sign-ups that invitations were made for, or had left
    report    bigint,            -- The one that was closed. These three outlast it.
    about     text,
    outcome   text
);
CREATE INDEX moderation_log_by_moderator ON moderation_log (moderator, entry);
CREATE INDEX moderation_log_by_target ON moderation_log (target, entry);

-- A reason goes with the account that was acted on. One for an invitation goes with its moderator's.
CREATE TABLE moderation_reasons (
    entry   bigint PRIMARY KEY REFERENCES moderation_log,
    subject text COLLATE "C" REFERENCES players ON DELETE CASCADE,
    reason  text NOT NULL
);
CREATE INDEX moderation_reasons_by_subject ON moderation_reasons (subject);

CREATE TABLE renames (
    entry      bigint PRIMARY KEY REFERENCES moderation_log,
    player     text COLLATE "C" NOT NULL REFERENCES players ON DELETE CASCADE,
    old_name   text NOT NULL,
    old_folded text COLLATE "C" NOT NULL,
    new_name   text NOT NULL
);
CREATE INDEX renames_by_player ON renames (player);
CREATE INDEX renames_by_old_name ON renames (old_folded, entry);

-- A link that a moderator makes is sent to no address, and goes with its maker's role.
ALTER TABLE account_links
    ALTER COLUMN address DROP NOT NULL,
    ADD COLUMN maker text COLLATE "C" REFERENCES moderators ON DELETE CASCADE;

ALTER TABLE sign_up_invitations
    ADD COLUMN number bigserial UNIQUE,
    ADD COLUMN maker  text COLLATE "C" REFERENCES moderators ON DELETE CASCADE,  -- null for the operator
    ADD COLUMN entry  bigint REFERENCES moderation_log;
