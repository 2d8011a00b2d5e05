-- Primary data: what the players of a game write to each other, and what organisers announce.

CREATE TABLE messages (
    id      bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,  -- rises within a stream, whose writers take turns
    place   text NOT NULL,              -- the kind of its stream
    stream  text COLLATE "C" NOT NULL,
    key     text COLLATE "C" NOT NULL,  -- by which a retry is known
    author  text COLLATE "C" NOT NULL REFERENCES players ON DELETE CASCADE,
    at      text COLLATE "C" NOT NULL,
    text    text,                       -- Null once it is erased. The row stays, so that no retry brings it back.
    removed boolean NOT NULL DEFAULT false,
    UNIQUE (stream, key)
);
CREATE INDEX messages_in_order ON messages (stream, id);
CREATE INDEX messages_by_author ON messages (author, stream);
CREATE INDEX messages_erased ON messages (at) WHERE text IS NULL AND NOT removed;

-- A block stood between the author and this player when it was written. Lifting the block does not deliver it.
CREATE TABLE withheld_messages (
    message bigint NOT NULL REFERENCES messages ON DELETE CASCADE,
    player  text COLLATE "C" NOT NULL REFERENCES players ON DELETE CASCADE,
    PRIMARY KEY (message, player)
);
CREATE INDEX withheld_messages_by_player ON withheld_messages (player);

-- One player's side of the messages of one stream.
CREATE TABLE conversations (
    stream      text COLLATE "C" NOT NULL,
    player      text COLLATE "C" NOT NULL REFERENCES players ON DELETE CASCADE,
    place       text NOT NULL,
    read_to     bigint NOT NULL DEFAULT 0,  -- the id of a message
    muted       boolean NOT NULL DEFAULT false,
    unread_from text COLLATE "C",           -- the author of the latest unread message
    notice      text COLLATE "C",           -- the id of the direct notice that stands for the unread ones
    revision    bigserial,                  -- new with each change, for the player's feeds
    PRIMARY KEY (stream, player)
);
CREATE INDEX conversations_by_player ON conversations (player, revision);
CREATE INDEX conversations_unread ON conversations (unread_from) WHERE unread_from IS NOT NULL;

-- Only for a reader who belongs to the message's game, tournament or league, which the log decides.
CREATE FUNCTION is_shown(message messages, reader text) RETURNS boolean LANGUAGE sql STABLE AS $$
    SELECT ($1.text IS NOT NULL OR $1.removed) AND ($1.author = $2 OR NOT (
        EXISTS (SELECT FROM withheld_messages WHERE message = $1.id AND player = $2)
        OR EXISTS (SELECT FROM blocks WHERE blocker = $2 AND blocked = $1.author)
        OR EXISTS (SELECT FROM conversations WHERE stream = $1.stream AND player = $2 AND muted)))
$$;

CREATE FUNCTION unread_messages(stream text, reader text, read_to bigint) RETURNS SETOF messages
LANGUAGE sql STABLE AS $$
    SELECT * FROM messages
    WHERE messages.stream = $1 AND id > $3 AND author <> $2 AND NOT removed AND is_shown(messages, $2)
$$;

-- An open report keeps the words, so that erasing the message does not defeat it.
ALTER TABLE reports ADD COLUMN message bigint, ADD COLUMN message_text text;
CREATE INDEX reports_by_message ON reports (message) WHERE message IS NOT NULL;

-- A muted player can write no message or announcement.
ALTER TABLE players ADD COLUMN muted boolean NOT NULL DEFAULT false;

INSERT INTO notice_kinds
SELECT kind, (SELECT count(*) FROM ledger) + (SELECT count(*) FROM outbox)
FROM unnest('{message, announcement}'::text[]) AS kind;

UPDATE addresses SET wanted = wanted || '{announcement}' WHERE wanted && '{tournament_news, league_news}';
